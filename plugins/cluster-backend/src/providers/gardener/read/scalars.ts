import type { SourceScalar } from '../../shared/sourceTree';

export type Path = (string | number)[];

/** Maps and lists that hold only text. */
const textCollections =
  /^(labels|annotations|matchLabels|sysctls|requiredClaims|extraConfig|options|config|zones|values|apiAudiences)$/;
const textFields =
  /^(name|namespace|version|type|region|purpose|key|value|begin|start|end|id|\w*[a-z](Name|ID|Prefix)|kubeMaxPDVols)$/;
/** Extensions have schemas of their own: Azure numbers its zones, for one. */
const extensionConfigs =
  /^(providerConfig|infrastructureConfig|controlPlaneConfig|admissionPlugins)$/;
const extensionTextFields = /^(version|id|\w*[a-z](Name|ID))$/;

/** Whether the field is text in Gardener's schema, however much it looks like a number. */
export function isText(path: Path): boolean {
  const key = String(path.at(-1));
  if (path.some(segment => extensionConfigs.test(String(segment)))) {
    return extensionTextFields.test(key) || isInMetadataMap(path);
  }
  return textFields.test(key) || textCollections.test(String(path.at(-2)));
}

export function isInMetadataMap(path: Path): boolean {
  return path.at(-2) === 'labels' || path.at(-2) === 'annotations';
}

/** Why a number cannot be taken as it was read, if so. */
export function numberProblem({
  value,
  spelling = '',
}: SourceScalar): string | undefined {
  if (typeof value !== 'number') return undefined;
  if (!(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) {
    return 'is a number that cannot be kept exactly. Put it in quotes if it is text.';
  }
  if (/^[-+]?0[\d_]{2,}$/.test(spelling)) {
    return 'has a leading zero, which some readers take for octal. Remove the zero, or put the value in quotes if it is text.';
  }
  return undefined;
}

const wholePlaceholder =
  /^(<[A-Za-z][\w ./|-]*>|(REPLACE|CHANGE)[_-]?ME|__[A-Z][A-Z\d_]*__)$/;
const innerPlaceholder =
  /(?<!\?P?)<[A-Za-z][\w.-]{0,80}>|\b(REPLACE|CHANGE)_?ME\b/;
const variable =
  /\$\{[A-Za-z_][^{}$]{0,80}\}|\$\([A-Z][A-Z\d_]{0,80}\)|\$[A-Z][A-Z\d_]{2,80}|\{\{[^{}]{1,80}\}\}/;

/**
 * The unfilled placeholder in a text, if any. Annotations, markup and texts of
 * several lines may hold the like, so there only the whole value counts.
 */
export function placeholderIn(
  text: string,
  path: Path,
  isRendered: boolean,
): string | undefined {
  if (wholePlaceholder.test(text)) return text;
  const found =
    (isRendered ? null : variable.exec(text)) ?? innerPlaceholder.exec(text);
  const isFreeText = path.at(-2) === 'annotations' || /\n|<\//.test(text);
  return found && (!isFreeText || found[0] === text) ? found[0] : undefined;
}
