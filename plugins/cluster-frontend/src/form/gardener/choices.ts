import type { Choice } from '../inputs/choices';
import type { Profile, Reference, Version } from './shoot';

export function versionChoices(versions: readonly Version[]): Choice[] {
  return versions.map(({ version, classification, expiresAt }) => ({
    id: version,
    label:
      classification === 'supported'
        ? version
        : `${version} · ${classification}`,
    description: expiresAt && `Expires on ${expiresAt.slice(0, 10)}`,
  }));
}

export function machineChoices(types: Profile['machineTypes']): Choice[] {
  return types.map(({ name, cpus, memoryGiB, architecture }) => ({
    id: name,
    label: [
      name,
      `${cpus} vCPU, ${memoryGiB} GiB`,
      ...(architecture === 'amd64' ? [] : [architecture]),
    ].join(' · '),
  }));
}

/** Objects of two kinds may share a name, so the less usual kind is spelled out. */
export function referenceId({ kind, name }: Reference): string {
  return kind === 'CloudProfile' || kind === 'CredentialsBinding'
    ? name
    : `${name} · ${kind}`;
}
