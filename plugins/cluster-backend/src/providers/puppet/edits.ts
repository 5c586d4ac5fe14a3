import type { JsonValue } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import { difference, isEqual, union } from 'lodash';
import type { Snapshot } from '../../connectors/git';
import type { SealedSecrets, WantedState } from './data';
import { keys } from './data/keys';
import { survey } from './repository/survey';

/** A key of a host's data that is not as a state has it. A value may be a secret. */
export interface KeyEdit {
  /** Such as "k8s::role in data/nodes/w1.example.com.yaml". */
  place: string;
  host: PuppetHost;
  key: string;
  found?: JsonValue;
}

export interface Edits {
  /** Without Slipway's own mark. */
  ofKeys: KeyEdit[];
  /** The paths of files that are no host's: the profile class. */
  ofClasses: string[];
  findings: Finding[];
}

/** What writing a state would change, key by key. */
export async function editsTowards(
  head: Snapshot,
  state: WantedState,
  secrets?: SealedSecrets,
): Promise<Edits> {
  const { hosts, changes, findings } = await survey(head, state, secrets);
  const ofKeys = hosts.flatMap(({ host, file, data }) =>
    union(Object.keys(file.data), Object.keys(data))
      .filter(key => key !== keys.mark && !isEqual(file.data[key], data[key]))
      .map(key => ({
        place: `${key} in ${file.path}`,
        host,
        key,
        found: file.data[key],
      })),
  );
  const hostFiles = hosts.map(({ file }) => file.path);
  const ofClasses = difference(Object.keys(changes), hostFiles);
  return { ofKeys, ofClasses, findings };
}
