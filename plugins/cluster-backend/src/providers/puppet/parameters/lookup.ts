import type { JsonObject, JsonValue } from '@backstage/types';
import type {
  PuppetModuleVersion,
  PuppetRole,
} from '@slipway/plugin-cluster-common/internal';
import { memoize } from 'lodash';
import { formats } from './formats';
import { type Parameter, refusals } from './Parameter';
import { changedIn3, release2, removedIn3 } from './table';

interface Row extends Pick<Parameter, 'key' | 'type' | 'default' | 'follows'> {
  traits?: string[];
}

function readRows(table: string): Row[] {
  return table
    .trim()
    .split('\n\n')
    .flatMap(section => {
      const [className, ...lines] = section.split('\n');
      return lines.map((line): Row => {
        const [name, type, value, traits] = line.trim().split(/ +\| /);
        const follows = value.startsWith('$') ? value.slice(1) : undefined;
        return {
          key: `${className}::${name}`,
          type,
          follows,
          default: follows || value === '-' ? undefined : JSON.parse(value),
          traits: traits?.split(' '),
        };
      });
    });
}

function rolesOf(key: string, traits: string[]): PuppetRole[] {
  if (key.startsWith('k8s::server::')) return ['server'];
  return traits.includes('worker') ? ['node'] : ['server', 'node'];
}

function toParameter(row: Row, traits: string[]): Parameter {
  const among = <Name extends string>(
    names: Record<Name, unknown>,
  ): Name | undefined =>
    traits.find((trait): trait is Name => Object.hasOwn(names, trait));
  return {
    key: row.key,
    type: row.type,
    default: row.default,
    follows: row.follows,
    refusal: among(refusals),
    format: among(formats),
    roles: rolesOf(row.key, traits),
    isPerHost: traits.includes('host'),
    needsReview: traits.includes('review'),
    isShared: traits.includes('shared'),
    onChange:
      (['fixed', 'once', 'quiet'] as const).find(trait =>
        traits.includes(trait),
      ) ?? 'restarts',
  };
}

/** By key. */
export const parametersOf: (
  moduleVersion: PuppetModuleVersion,
) => ReadonlyMap<string, Parameter> = memoize(moduleVersion => {
  const rows = new Map(readRows(release2).map(row => [row.key, row]));
  if (moduleVersion === 3) {
    readRows(changedIn3).forEach(row => rows.set(row.key, row));
    removedIn3.forEach(key => rows.delete(key));
  }
  const traitsOf = (row?: Row): string[] =>
    row ? (row.traits ?? traitsOf(rows.get(row.follows ?? ''))) : [];
  return new Map(
    [...rows].map(([key, row]) => [key, toParameter(row, traitsOf(row))]),
  );
});

/** The key, then the one that it follows, and so on. */
export function lineageOf(
  key: string,
  moduleVersion: PuppetModuleVersion,
): string[] {
  const follows = parametersOf(moduleVersion).get(key)?.follows;
  return follows ? [key, ...lineageOf(follows, moduleVersion)] : [key];
}

/** What Puppet would use: the value in `hiera`, else that of the key it follows, else the default. */
export function valueOf(
  hiera: JsonObject,
  key: string,
  moduleVersion: PuppetModuleVersion,
): JsonValue | undefined {
  const parameter = parametersOf(moduleVersion).get(key);
  if (!parameter) return undefined;
  const { follows } = parameter;
  return (
    hiera[key] ??
    (follows ? valueOf(hiera, follows, moduleVersion) : parameter.default)
  );
}
