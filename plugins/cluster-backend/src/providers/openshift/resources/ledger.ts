import type { ZoneRef } from '../../../connectors/google';
import type { StepContext } from '../../provider';
import type { Row } from './rows';

type Made = Parameters<StepContext['record']>[0];

export const ledgerKinds = {
  made: 'google',
  /** Noted before a teardown removes the links by which it was found. */
  madeByCluster: 'google-made-by-cluster',
  natAddress: 'google-nat-address',
};

export function entryOf(row: Row): Made | undefined {
  const id = idOf(row);
  return id ? { kind: ledgerKinds.made, id } : undefined;
}

function idOf(row: Row): string | undefined {
  const project = `projects/${row.project}`;
  switch (row.kind) {
    case 'compute':
      return row.path;
    case 'zone':
      return `${project}/managedZones/${row.name}`;
    case 'record':
      return `${project}/managedZones/${row.zone}/rrsets/${row.name}`;
    case 'account':
      return `${project}/serviceAccounts/${row.name}`;
    case 'grants':
      return `${row.subnet ?? project}/policy`;
    case 'bucket':
      return `${project}/buckets/${row.name}`;
    default:
      return undefined;
  }
}

export async function idsIn(
  step: StepContext,
  kind: string,
): Promise<string[]> {
  const ledger = await step.readLedger();
  return ledger.filter(entry => entry.kind === kind).map(({ id }) => id);
}

/** The zones in which the cluster has records. */
export async function zonesIn(step: StepContext): Promise<ZoneRef[]> {
  const ids = await idsIn(step, ledgerKinds.made);
  return ids
    .map(id => id.split('/'))
    .filter(parts => parts[4] === 'rrsets')
    .map(([, project, , name]) => ({ project, name }));
}
