import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { error, formatPath } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { type Field, findKey, installConfigField, looseKey } from './fields';
import { isObject, isSecretText } from './values';

type Path = (string | number)[];

const elsewhere = new Map([
  ['pullsecret', 'The pull secret comes from the target. Remove it.'],
  ['metadata', "The cluster's name comes from the request. Remove this."],
  ['kind', 'The installer ignores this. Remove it.'],
]);

function whyUnknown(parent: Field, key: string): string {
  const [proper, field] = findKey(parent, key) ?? [];
  if (field?.isRemoved) return 'The installer no longer has this. Remove it.';
  if (field?.successor) {
    return `This is an old spelling. Use ${field.successor}, or import the file, which converts it.`;
  }
  if (proper) return `Spell it ${proper}.`;
  const current = [...(parent.keys ?? [])]
    .filter(([, each]) => !each.isRemoved && !each.successor && !each.refusal)
    .map(([name]) => name);
  return (
    elsewhere.get(looseKey(key)) ??
    `There is no such field. ${suggest(key, current)}`
  );
}

/** Finds the fields that are unknown or cannot be honoured, and lists those that are only passed on. */
export function checkFields(config: JsonObject): {
  findings: Finding[];
  unmodelled: string[];
} {
  const findings: Finding[] = [];
  const unmodelled: string[] = [];
  const refuse = (code: string, path: Path, message: string): void => {
    findings.push(error(code, formatPath(path), message));
  };

  function checkValue(value: JsonValue, field: Field, path: Path): void {
    if (Array.isArray(value)) {
      value.forEach((item, index) => checkValue(item, field, [...path, index]));
    } else if (isObject(value) !== Boolean(field.keys)) {
      const expected = field.keys ? 'keys with values' : 'a plain value';
      refuse('field-invalid', path, `This must be ${expected}.`);
    } else if (isObject(value)) {
      checkKeys(value, field, path);
    } else if (isSecretText(`${value}`)) {
      const message =
        'This holds a pull secret or a private key, which everyone who sees the request could read. Remove it.';
      refuse('secret-in-spec', path, message);
    } else if (field.values && !field.values.includes(`${value}`)) {
      refuse('field-invalid', path, suggest(undefined, field.values));
    }
  }

  function checkKeys(object: JsonObject, parent: Field, above: Path): void {
    for (const [key, value = null] of Object.entries(object)) {
      const field = parent.keys?.get(key);
      const path = [...above, key];
      if (!field || field.isRemoved || field.successor) {
        refuse('field-unknown', path, whyUnknown(parent, key));
      } else if (!field.refusal) {
        if (field.isUnmodelled) unmodelled.push(formatPath(path));
        checkValue(value, field, path);
      } else if (value !== field.harmless) {
        refuse('field-unsupported', path, `${field.refusal} Remove this.`);
      }
    }
  }

  checkKeys(config, installConfigField, ['installConfig']);
  return { findings, unmodelled };
}
