import { InputError } from '@backstage/errors';
import type { Finding, Plan } from '@slipway/plugin-cluster-common';
import { isEmpty, mapValues } from 'lodash';
import type { FileChanges, Snapshot } from '../../../connectors/git';
import type { SealedSecrets, WantedState } from '../data';
import { writeHiera } from '../data/hieraText';
import { absentData, specData } from '../data/hostData';
import { keys, sealedKeysByRole } from '../data/keys';
import type { HostContext } from './checkHost';
import { placeholder } from './hostEdits';
import { survey } from './survey';

/** All that would keep the state from being written, or from taking effect. A bad file is a finding. */
export async function checkRepository(
  head: Snapshot,
  wanted: WantedState,
): Promise<Finding[]> {
  return (await survey(head, wanted)).findings;
}

/** Slipway's part of each file that would change, with no secret and none of others' keys. */
export async function previewFiles(
  head: Snapshot,
  wanted: WantedState,
): Promise<Plan['files']> {
  const { hosts, changes } = await survey(head, wanted);
  const byPath = new Map(hosts.map(context => [context.file.path, context]));
  return Object.entries(changes).map(([path, text]) => {
    const context = byPath.get(path);
    return { path, content: context ? previewOf(wanted, context) : `${text}` };
  });
}

/**
 * The files that differ from the state: none once it is there. Throws an `InputError` where
 * `checkRepository` has an error. Adopted and retired clusters need no secrets.
 */
export async function editsFor(
  head: Snapshot,
  wanted: WantedState,
  secrets?: SealedSecrets,
): Promise<FileChanges> {
  const { findings, hosts, changes } = await survey(head, wanted, secrets);
  const errors = findings.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) {
    throw new InputError(errors.map(({ message }) => message).join('\n'));
  }
  const lacksSecrets = hosts.some(({ share }) =>
    sealedKeysByRole.node.some(key => share.values[key] === placeholder),
  );
  if (lacksSecrets || !wanted.cluster.id) {
    throw new Error(
      "A host's file cannot be written without its cluster's id and secrets.",
    );
  }
  return changes;
}

function previewOf(
  wanted: WantedState,
  { host, share, dropped }: HostContext,
): string {
  const open = {
    [keys.role]: host.role,
    ...specData(wanted, host),
    ...absentData(host.role, { isAdopted: true }),
  };
  // What a node of an adopted cluster has from another may be any of the site's secrets.
  const isHidden = (key: string): boolean =>
    wanted.adopted ? !(key in open) : sealedKeysByRole[host.role].includes(key);
  const shown = {
    ...(share.classes.length > 0 && { [keys.classes]: share.classes }),
    ...(!isEmpty(share.lookupOptions) && {
      [keys.lookupOptions]: share.lookupOptions,
    }),
    ...mapValues(share.values, (value, key) =>
      isHidden(key) ? placeholder : value,
    ),
  };
  return [
    "# Slipway's keys. Any others in the file stay as they are.\n",
    ...dropped.map(key => `# Removed: ${key}\n`),
    writeHiera(shown),
  ].join('');
}
