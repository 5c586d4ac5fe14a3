import type { JsonValue } from '@backstage/types';
import type { Change, Difference } from '@slipway/plugin-cluster-common';
import { groupBy, isEqual } from 'lodash';
import { listOf } from '../../shared/suggest';
import { isHash } from '../parameters';
import { resources } from './addOns';
import type { Edit } from './edits';
import { nameOfManifest } from './manifests';
import { versionKey } from './versions';

export interface JudgedEdit extends Edit {
  /** No host reads the key, as the other keys stand. */
  isUnread: boolean;
}

type Words = Pick<Change, 'description' | 'disruption'>;

function effectOf(edit: JudgedEdit): Words {
  const { key, onChange } = edit.parameter;
  const quietly = (description: string): Words => ({
    description,
    disruption: 'none',
  });
  if (!edit.changesValue || edit.isUnread) {
    return quietly('Nothing changes on the hosts.');
  }
  if (onChange === 'once') return quietly('Only new hosts get it.');
  if (onChange === 'quiet') {
    return quietly('Puppet applies it on its next run, and restarts nothing.');
  }
  if (key.includes('::manage_') && !edit.after.isOn(key)) {
    return quietly('Puppet leaves what it has set up as it is.');
  }
  if (key.endsWith('::ensure') && edit.after.value(key) === 'absent') {
    const description = 'The servers delete the add-on from the cluster.';
    return { description, disruption: 'destructive' };
  }
  return {
    description: key.startsWith(resources)
      ? "The servers apply it on their next Puppet run, which may replace the add-on's pods."
      : 'Each host that reads it restarts the affected services on its next Puppet run.',
    disruption: 'rolling',
  };
}

function hostOf({ address: [, item] }: Difference): string | undefined {
  return typeof item === 'object' ? item.name : undefined;
}

/** The edits are those of the difference's host, or else the cluster's. */
function describeKeys(difference: Difference, edits: JudgedEdit[]): Words {
  const { address } = difference;
  const host = hostOf(difference);
  // Without a key, a host's whole mapping comes or goes.
  const [key, ...below] = address.slice(host ? 3 : 1);
  const mine = edits.filter(({ parameter }) => !key || parameter.key === key);
  const upgrade = mine.find(edit => edit.parameter.key === versionKey);
  if (upgrade?.changesValue) {
    return {
      description: `Upgrades Kubernetes from ${upgrade.before.text(versionKey)} to ${upgrade.after.text(versionKey)}: the servers first, then the nodes. Each host restarts its services on its next Puppet run, without a drain.`,
      disruption: 'rolling',
    };
  }

  const effects = mine.map(effectOf);
  const effect =
    effects.find(({ disruption }) => disruption !== 'none') ?? effects.at(0);
  const keys = listOf(mine.map(({ parameter }) => parameter.key));
  const part = typeof below[0] === 'string' ? `${below[0]} in ` : '';
  const verb = difference.after === undefined ? 'Removes' : 'Sets';
  const what = `${verb} ${part}${keys || difference.path}${host ? ` for ${host}` : ''}.`;
  return {
    description: effect ? `${what} ${effect.description}` : what,
    disruption: effect?.disruption ?? 'none',
  };
}

function describeManifests({ before, after }: Difference): Words {
  const byName = (list?: JsonValue): Map<string, JsonValue> =>
    new Map(
      [list]
        .flat()
        .filter(isHash)
        .map(manifest => [nameOfManifest(manifest), manifest]),
    );
  const [had, has] = [byName(before), byName(after)];
  const changed = [...has.keys()].filter(
    name => had.has(name) && !isEqual(had.get(name), has.get(name)),
  );
  const sentences = Object.entries({
    Applies: [...has.keys()].filter(name => !had.has(name)),
    Changes: changed,
    'Stops applying': [...had.keys()].filter(name => !has.has(name)),
  })
    .filter(([, names]) => names.length > 0)
    .map(([verb, names]) => `${verb} ${listOf(names)}.`);
  return {
    description: sentences.join(' ') || 'Keeps the same extra manifests.',
    disruption: changed.length > 0 ? 'rolling' : 'none',
  };
}

function describeHost(name: string, difference: Difference): Words {
  const [, , field] = difference.address;
  if (field) {
    return { description: `Sets the ${field} of ${name}.`, disruption: 'none' };
  }
  return difference.after
    ? {
        description: `Adds ${name}, which joins on its next Puppet run.`,
        disruption: 'none',
      }
    : {
        description: `Drains ${name} and takes it out of the cluster. Data that pods keep on that host is lost to them.`,
        disruption: 'destructive',
      };
}

function wordsFor(difference: Difference, edits: JudgedEdit[]): Words {
  const [top, item, field] = difference.address;
  if (top === 'manifests') return describeManifests(difference);
  if (top === 'hiera' || field === 'hiera') {
    return describeKeys(difference, edits);
  }
  // Only a list with a name twice differs as a whole.
  return typeof item === 'object'
    ? describeHost(item.name, difference)
    : { description: 'Replaces the hosts.', disruption: 'destructive' };
}

export function describeChanges(
  differences: Difference[],
  edits: JudgedEdit[],
): Change[] {
  const byHost = new Map(
    Object.entries(groupBy(edits, ({ after }) => after.host?.name ?? '')),
  );
  return differences.map(difference => ({
    ...difference,
    ...wordsFor(difference, byHost.get(hostOf(difference) ?? '') ?? []),
  }));
}
