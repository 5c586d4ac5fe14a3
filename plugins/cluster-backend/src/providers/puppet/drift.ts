import type { JsonObject, JsonValue } from '@backstage/types';
import type { Address, Problem } from '@slipway/plugin-cluster-common';
import { compact, filter, groupBy, isEqual, map } from 'lodash';
import type { Snapshot } from '../../connectors/git';
import { withChanges } from '../shared/differences';
import { listOf } from '../shared/suggest';
import { type Cluster, sealedOf, stateOf } from './Cluster';
import { editsTowards, type KeyEdit } from './edits';
import { parametersOf } from './parameters';
import type { Site } from './Site';

export interface Drift {
  /** The approved spec, with the values that the repository has. */
  spec: JsonObject;
  /** For what no spec can say, such as another role or a changed CA. */
  problems: Problem[];
}

interface Setting {
  address: Address;
  after?: JsonValue;
}

export async function driftOf(
  site: Site,
  head: Snapshot,
  cluster: Cluster,
): Promise<Drift> {
  const secrets = await sealedOf(site, cluster);
  const edits = await editsTowards(head, stateOf(site, cluster), secrets);
  const settings: Setting[] = [];
  const unspeakable = [...edits.ofClasses];
  for (const ofKey of Object.values(groupBy(edits.ofKeys, 'key'))) {
    const said = asSettings(site, cluster, ofKey);
    if (said) settings.push(...said);
    else unspeakable.push(...map(ofKey, 'place'));
  }
  const faults = filter(edits.findings, { severity: 'error' });
  return {
    spec: withChanges(cluster.spec, settings),
    problems: compact([
      faults.length > 0 &&
        problem(
          'repository-unusable',
          faults[0].message,
          'Mend the control repository. Until then Slipway cannot change the cluster.',
        ),
      unspeakable.length > 0 &&
        problem(
          'data-edited',
          `Not as Slipway would write it: ${listOf(unspeakable)}.`,
          'Repair the cluster, which is a change that asks for nothing, or put the lines back.',
        ),
    ]),
  };
}

/** The edits of one key as a spec would have them, if one can. */
function asSettings(
  { config }: Site,
  { spec }: Cluster,
  edits: KeyEdit[],
): Setting[] | undefined {
  const [{ key, found }] = edits;
  const parameter = parametersOf(config.moduleVersion).get(key);
  if (!parameter || parameter.refusal) return undefined;
  const readers = spec.hosts.filter(({ role }) =>
    parameter.roles.includes(role),
  );
  const isEverywhere =
    edits.length === readers.length &&
    edits.every(
      edit =>
        isEqual(edit.found, found) && edit.host.hiera?.[key] === undefined,
    );
  if (isEverywhere && (found !== undefined || key in spec.hiera)) {
    return [{ address: ['hiera', key], after: literal(found) }];
  }
  // A host cannot unset what the cluster sets.
  return edits.some(edit => edit.found === undefined)
    ? undefined
    : edits.map(({ host: { name }, found: value }) => ({
        address: ['hosts', { name }, 'hiera', key],
        after: literal(value),
      }));
}

/** Without the escapes that keep Hiera from expanding it. */
function literal(value: JsonValue | undefined): JsonValue | undefined {
  return (
    value &&
    JSON.parse(JSON.stringify(value).replace(/%\{literal\('([%[])'\)\}/g, '$1'))
  );
}

function problem(code: string, cause: string, advice: string): Problem {
  return { code, cause, advice, whoseMove: 'platform', retried: false };
}
