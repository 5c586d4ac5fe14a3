import type { JsonValue } from '@backstage/types';
import { Document, isPair, Scalar, visit, type ScalarTag } from 'yaml';

const ordinaryText = /^[A-Za-z0-9/][\w ./:@+*,=()-]*$/;
const ordinaryLines = /^[!-~][ -~\n]*[!-~]\n?$/;
/** Go's number parser, which kubectl uses, takes more than either version of YAML does. */
const numberInGo = /^(0_*[box][\da-f_]*|\d[\d_]*(\.[\d_]*)?(e[-+_\d]+)?)$/i;
/** JSON leaves these bare, but readers take them for line breaks or a wrong encoding. */
const unprintable = /[\u007f-\u009f\u2028\u2029\ufeff\ufffd-\uffff]/g;

/** YAML 1.1 takes `1e-7` for text, and `1.0e-7` for a number. */
const exponentWithPoint: ScalarTag = {
  tag: 'tag:yaml.org,2002:float',
  default: true,
  test: /^-?\d\.0e[-+]\d+$/,
  identify: value => typeof value === 'number' && /^-?\de/.test(`${value}`),
  resolve: Number,
  stringify: ({ value }) => `${value}`.replace('e', '.0e'),
};

interface WriteOptions {
  /** Which texts to mark with `!!str`, by the keys that lead to them. */
  needsTag?: (text: string, keys: string[]) => boolean;
  /** Which other texts to quote, for a reader with rules of its own. */
  alsoQuote?: (text: string, isKey: boolean) => boolean;
  /** On one line, in brackets. */
  isInline?: boolean;
}

/** YAML that readers of versions 1.1 and 1.2 both read back as `value`. */
export function writeYaml(
  value: JsonValue,
  { needsTag, alsoQuote, isInline }: WriteOptions = {},
): string {
  const document = new Document(value, {
    aliasDuplicateObjects: false,
    customTags: tags => [exponentWithPoint, ...tags],
    compat: 'yaml-1.1',
  });
  visit(document, {
    Scalar(place, scalar, ancestors) {
      if (typeof scalar.value !== 'string') return;
      if (
        needsQuotes(scalar.value) ||
        alsoQuote?.(scalar.value, place === 'key')
      ) {
        scalar.type = Scalar.QUOTE_DOUBLE;
      }
      if (
        needsTag?.(
          scalar.value,
          ancestors.filter(isPair).map(({ key }) => String(key)),
        )
      ) {
        scalar.tag = 'tag:yaml.org,2002:str';
      }
    },
  });
  const text = document.toString({
    lineWidth: 0,
    doubleQuotedAsJSON: true,
    singleQuote: false,
    collectionStyle: isInline ? 'flow' : 'any',
  });
  // Some tools, such as Terraform, compose an accent with the letter before it.
  const unsafe = text === text.normalize() ? unprintable : /[^\n -~]/gu;
  return text.replace(unsafe, escapeCharacter);
}

function escapeCharacter(character: string): string {
  const hex = Number(character.codePointAt(0)).toString(16);
  return hex.length > 4
    ? `\\U${hex.padStart(8, '0')}`
    : `\\u${hex.padStart(4, '0')}`;
}

function needsQuotes(text: string): boolean {
  if (text.includes('\n')) return !ordinaryLines.test(text);
  return !ordinaryText.test(text) || numberInGo.test(text);
}
