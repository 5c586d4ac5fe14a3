import type { JsonObject, JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { formatPath, info, warning } from '../../shared/findings';
import {
  errorAt,
  type SourceMap,
  type SourceNode,
  type SourceScalar,
  textOf,
} from '../../shared/sourceTree';
import { type Field, findKey, looseKey } from '../rules/fields';
import { hasPlaceholder, isSecretText, withoutSignIn } from '../rules/values';

type Path = (string | number)[];

/** From the value of an old field to that of its successor, where they differ. */
const conversions = new Map<string, (value: JsonValue) => JsonValue>([
  ['machineCIDR', cidr => [{ cidr }]],
  ['serviceCIDR', cidr => [cidr]],
  ['hostSubnetLength', bits => (typeof bits === 'number' ? 32 - bits : bits)],
]);

function isBlank(node: SourceNode): boolean {
  if (node.kind === 'list') return node.items.length === 0;
  return node.kind === 'scalar' && !textOf(node);
}

/** Refuses a template's `${name}` and `{{ name }}`, unless the text is marked as meant. */
export function assertFilled(node: SourceNode | undefined): void {
  if (
    node?.kind === 'scalar' &&
    !node.isTagged &&
    hasPlaceholder(`${node.value}`)
  ) {
    throw errorAt(
      node.line,
      'This holds an unfilled placeholder, so the file is a template. Render it first, or write the real value.',
    );
  }
}

/** Turns an install config into today's spellings without its secrets, and notes what it did. */
export class ConfigReader {
  readonly findings: Finding[] = [];

  /** Unknown keys stay, for the plan to refuse. */
  map(node: SourceMap, parent: Field | undefined, above: Path): JsonObject {
    const values = new Map<string, JsonValue>();
    const lines = new Map<string, number>();
    const old: { key: string; successor: string; line: number }[] = [];

    for (const [written, child] of node.entries) {
      if (isBlank(child)) continue;
      const [key, field] = findKey(parent, written) ?? [written];
      const path = [...above, key];
      if (lines.has(key)) {
        throw errorAt(
          child.line,
          `${key} is also set on line ${lines.get(key)}, in another spelling. Remove one.`,
        );
      }
      lines.set(key, child.line);

      if (['pullsecret', 'auths'].includes(looseKey(key))) {
        const what = 'Took out the pull secret. The target has its own.';
        this.note(info, 'secret-removed', path, child.line, what);
      } else if (field?.isRemoved) {
        const what = `Left out ${key}, which the installer no longer has.`;
        this.note(warning, 'field-removed', path, child.line, what);
      } else {
        values.set(key, this.value(child, field, path));
        const successor = field?.successor;
        if (successor) old.push({ key, successor, line: child.line });
      }
    }

    for (const { key, successor, line } of old) {
      const value = values.get(key) ?? null;
      const path = [...above, successor];
      values.delete(key);
      if (values.has(successor)) {
        const what = `Left out ${key}, since ${successor} is set and wins.`;
        this.note(warning, 'field-removed', path, line, what);
      } else {
        values.set(successor, conversions.get(key)?.(value) ?? value);
        const what = `Turned ${key} into today's ${successor}.`;
        this.note(info, 'field-converted', path, line, what);
      }
    }
    return Object.fromEntries(values);
  }

  private value(
    node: SourceNode,
    field: Field | undefined,
    path: Path,
  ): JsonValue {
    if (node.kind === 'map') return this.map(node, field, path);
    return node.kind === 'list'
      ? node.items.map((item, index) =>
          this.value(item, field, [...path, index]),
        )
      : this.scalar(node, field, path);
  }

  private scalar(
    node: SourceScalar,
    field: Field | undefined,
    path: Path,
  ): JsonValue {
    const text = textOf(node);
    if (text === undefined) return null;
    if (isSecretText(text)) {
      const what = 'Took out a pull secret or a private key.';
      this.note(warning, 'secret-removed', path, node.line, what);
      return null;
    }
    assertFilled(node);
    if (/^https?Proxy$/i.test(`${path.at(-1)}`) && text.includes('@')) {
      const what = "Took out the proxy's user and password.";
      this.note(warning, 'secret-removed', path, node.line, what);
      return withoutSignIn(text);
    }
    if (field?.isNumber && /^[1-9]\d*$|^0$/.test(text)) return Number(text);
    return field?.isText ? text : node.value;
  }

  private note(
    severity: typeof info,
    code: string,
    path: Path,
    line: number,
    what: string,
  ): void {
    this.findings.push(
      severity(code, formatPath(path), `Line ${line}: ${what}`),
    );
  }
}
