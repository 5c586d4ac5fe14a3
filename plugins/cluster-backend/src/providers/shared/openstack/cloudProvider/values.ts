import type { JsonValue } from '@backstage/types';
import type { CloudOption } from '@slipway/plugin-cluster-common/internal';
import { sum } from 'lodash';
import { suggest } from '../../suggest';

const longestText = 1024;
const secondsPer: Record<string, number> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};
const durationPart = /(\d+(?:\.\d*)?|\.\d+)(ns|us|µs|ms|s|m|h)/gy;

/** Reads a duration as Go does, less its signs. */
export function secondsOf(duration: unknown): number | undefined {
  if (typeof duration !== 'string' || duration === '') return undefined;
  const parts = [...duration.matchAll(durationPart)];
  if (parts.map(([part]) => part).join('') !== duration) return undefined;
  return sum(parts.map(([, count, unit]) => Number(count) * secondsPer[unit]));
}

/** Why the option cannot have this value, if it cannot. */
export function faultOf(
  option: CloudOption,
  value: JsonValue,
): string | undefined {
  if (typeof value === 'string' && value.length > longestText) {
    return `This is longer than ${longestText} characters.`;
  }
  switch (option.type) {
    case 'boolean':
      return typeof value === 'boolean'
        ? undefined
        : 'Use true or false, without quotes.';
    case 'integer':
      return integerFault(option, value);
    case 'duration':
      return durationFault(value);
    default:
      return textFault(option, value);
  }
}

function integerFault(
  { range = [0, Number.MAX_SAFE_INTEGER] }: CloudOption,
  value: JsonValue,
): string | undefined {
  const [least, most] = range;
  return typeof value === 'number' &&
    Number.isInteger(value) &&
    value >= least &&
    value <= most
    ? undefined
    : `Use a whole number from ${least} to ${most}, without quotes.`;
}

function durationFault(value: JsonValue): string | undefined {
  if (typeof value !== 'object' && /^[1-9]\d*$/.test(`${value}`)) {
    return `A bare number fails on the nodes, for lack of a unit. Write ${value}s.`;
  }
  return secondsOf(value)
    ? undefined
    : 'Use a duration above zero with a unit, such as 5s or 1m30s.';
}

function textFault(
  { key, choices }: CloudOption,
  value: JsonValue,
): string | undefined {
  if (typeof value !== 'string') return 'This must be text. Put it in quotes.';
  if (/[\p{Cc}\p{Cs}]/u.test(value)) {
    return key === 'ca-file'
      ? 'This is the path of a file on the nodes, not its contents.'
      : 'This holds a line break or a control character.';
  }
  if (choices && !choices.includes(value)) {
    const quoted = choices.map(choice =>
      choice.includes(',') ? `"${choice}"` : choice,
    );
    return `"${value}" is not a value of ${key}. ${suggest(value, quoted)}`;
  }
  if (key === 'ca-file' && !value.startsWith('/')) {
    return 'Give the absolute path of the file on the nodes.';
  }
  return undefined;
}
