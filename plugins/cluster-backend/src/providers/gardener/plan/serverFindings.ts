import type { Finding } from '@slipway/plugin-cluster-common';
import { chunk } from 'lodash';
import type { KubernetesApiError } from '../../../connectors/kubernetes';
import { error } from '../../shared/findings';
import { overlapping } from './paths';

const fieldErrorStart =
  /(?<=^|[\s[])((?:spec|metadata)(?:\.[\w-]+|\[[^\]\s]*\])*): (?=Invalid value|Unsupported value|Required value|Forbidden|Duplicate value|Not found|Too long|Too many|Too few|Internal error)/;

/** Refusals that come as a sentence, and the field that each is about. */
const subjects: [RegExp, string][] = [
  [/cloud ?profile/i, 'spec.cloudProfile'],
  [/secret ?binding/i, 'spec.secretBindingName'],
  [/credentials ?binding/i, 'spec.credentialsBindingName'],
];

/** Fields so bound together that a fault in one is reported on any of them. */
const topics: [RegExp, string][] = [
  [/^spec\.cloudProfile.*/, 'spec.cloudProfile'],
  [/^spec\.(secret|credentials)BindingName/, 'spec.binding'],
  [/^spec\.networking\.(nodes|pods|services)/, 'spec.networking.ranges'],
  [/^(spec\.provider\.workers\[\d+\]\.machine)\..*/, '$1'],
  [/^(spec\.provider\.workers\[\d+\])\.m(in|ax)imum/, '$1.bounds'],
  [/^(spec\.provider\.workers\[\d+\])\.max(Surge|Unavailable)/, '$1.rollout'],
  [/^(spec\.maintenance\.timeWindow)\..*/, '$1'],
];

const offeredByRegion = /\.(zones|floatingPoolName|loadBalancerProvider)\b/;

/** A refused create as findings. Only a 422 lists its fields; the rest have them in the text. */
export function findingsOfRefusal(refusal: KubernetesApiError): Finding[] {
  const { code, message } = refusal;
  const undecodable = code === 400 ? decodingFindings(message) : [];
  if (undecodable.length > 0) return undecodable;

  const listed = refusal.causes.filter(({ field }) => /^\w/.test(field));
  const causes = listed.length > 0 ? listed : causesInText(message);
  if (causes.length > 0) {
    return causes.map(cause =>
      refused(toIntentPath(cause.field), cause.message),
    );
  }
  const path = subjects.find(([pattern]) => pattern.test(message))?.[1] ?? '';
  return [refused(path, message.replace(/^\S+ "[^"]*" is forbidden: /, ''))];
}

/** Leaves out what the rules have already said, in better words. */
export function withoutRepeats(
  answers: Finding[],
  known: Finding[],
): Finding[] {
  const errors = known.filter(({ severity }) => severity === 'error');
  const isKnown = overlapping(errors.map(({ path }) => topicOf(path)));
  // A malformed field was left out of the dry run, so a refusal may be of its default.
  const isIncomplete = errors.some(({ code }) => code === 'field-invalid');
  const isConsequence = (path: string): boolean =>
    isIncomplete || (isKnown('spec.region') && offeredByRegion.test(path));
  return answers.filter(({ code, path }) =>
    code === 'server-refused'
      ? !isKnown(topicOf(path)) && !isConsequence(path)
      : !errors.some(other => other.path === path),
  );
}

function decodingFindings(message: string): Finding[] {
  const unknown = [...message.matchAll(/unknown field "((?:[^"\\]|\\.)*)"/g)];
  const mistyped = message.matchAll(
    /cannot unmarshal (\w+).*? into Go struct field \w*\.(\S+) of type (\S+)/g,
  );
  return [
    ...unknown.map(([, path]) =>
      error(
        'field-unknown',
        path,
        `This Gardener has no field ${path}: it is misspelt, or not in this version of Gardener. Correct or remove it.`,
      ),
    ),
    ...[...mistyped].map(([, given, path, type]) =>
      error(
        'field-invalid',
        path,
        `Gardener expects ${type} here, not ${given}.`,
      ),
    ),
  ];
}

function causesInText(message: string): KubernetesApiError['causes'] {
  const [lead, ...parts] = message.split(fieldErrorStart);
  const trailer = lead.endsWith('[') ? /(,? \[?|\]+)$/ : /,? \[?$/;
  return chunk(parts, 2).map(([field, text]) => ({
    field,
    message: text.replace(trailer, ''),
  }));
}

function toIntentPath(field: string): string {
  return field === 'metadata.name' ? 'name' : field;
}

function topicOf(path: string): string {
  const topic = topics.find(([pattern]) => pattern.test(path));
  return topic ? path.replace(...topic) : path;
}

function refused(path: string, message: string): Finding {
  return error('server-refused', path, `Gardener refuses this. ${message}`);
}
