import { z } from 'zod';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import type { ClusterSecrets } from '../../records';
import { certificatesEndOf } from './ignition';

/** By path within the installer's folder. */
export type Files = Record<string, string>;

const secretNames = {
  folder: 'installer-folder',
  /** The folder takes megabytes, so what every look needs is kept beside it. */
  installation: 'installation',
};

const folderSchema = z.object({
  files: z.record(z.string(), z.string()),
  image: z.object({ project: z.string(), name: z.string() }),
  isBootstrapped: z.boolean(),
});

export type Folder = z.infer<typeof folderSchema>;

const installationSchema = folderSchema.omit({ files: true }).extend({
  infraId: z.string(),
  /** When the first of the bootstrap certificates ends. */
  certificatesEndAt: z.string(),
  /** The `user-data` of each role's machines. */
  ignition: z.object({ master: z.string(), worker: z.string() }),
  /** The administrator's, good for ten years. It never leaves the portal. */
  kubeconfig: z.string(),
});

/** What the installer made for one cluster. Never log it or return it from a step. */
export type Installation = z.infer<typeof installationSchema>;

/** Teardown matches by it, so nothing else may pass for one. */
const metadataSchema = z.object({
  infraID: z.string().regex(/^[a-z][a-z0-9-]{0,20}-[a-z0-9]{5}$/),
});

type Readable = Pick<ClusterSecrets, 'get'>;

const notPrepared = 'The installer has not made the Ignition files yet.';

/** Nothing until `prepareInstall` has run. */
export async function readInstallation(
  secrets: Readable,
): Promise<Installation | undefined> {
  const stored = await secrets.get(secretNames.installation);
  return stored ? installationSchema.parse(JSON.parse(stored)) : undefined;
}

export async function requireInstallation(
  secrets: Readable,
): Promise<Installation> {
  const installation = await readInstallation(secrets);
  if (!installation) throw new Error(notPrepared);
  return installation;
}

/** It holds every secret of the cluster. */
export async function readBootstrapIgnition(
  secrets: Readable,
): Promise<string> {
  return parseFolder(await readFolderText(secrets)).files['bootstrap.ign'];
}

/** Once everything with its infrastructure id is gone. A late try leaves a newer installation alone. */
export async function discardInstallation(
  secrets: ClusterSecrets,
  { infraId }: Pick<Installation, 'infraId'>,
): Promise<void> {
  if ((await readInstallation(secrets))?.infraId !== infraId) return;
  await secrets.remove(secretNames.folder);
  await secrets.remove(secretNames.installation);
}

/** Every try of a step gets the folder that was stored first, and so the same id and certificates. */
export async function ensureFolder(
  secrets: ClusterSecrets,
  generate: () => Promise<Folder>,
): Promise<Installation> {
  if (!(await secrets.get(secretNames.folder))) {
    const made = checkedText(await generate());
    await secrets.ensure(secretNames.folder, () => made);
  }
  return summarise(secrets);
}

export async function changeFolder(
  secrets: ClusterSecrets,
  change: (folder: Folder) => Promise<Folder>,
): Promise<void> {
  const before = await readFolderText(secrets);
  const after = checkedText(await change(parseFolder(before)));
  if (!(await secrets.replace(secretNames.folder, before, after))) {
    throw new TargetUnavailableError(
      "Another run has stored the installer's folder meanwhile, so this run's is dropped.",
    );
  }
  await summarise(secrets);
}

async function readFolderText(secrets: Readable): Promise<string> {
  const stored = await secrets.get(secretNames.folder);
  if (!stored) throw new Error(notPrepared);
  return stored;
}

function parseFolder(text: string): Folder {
  return folderSchema.parse(JSON.parse(text));
}

/** A folder that cannot be used is never stored, since no retry would replace it. */
function checkedText(folder: Folder): string {
  installationOf(folder);
  return JSON.stringify(folder);
}

/** From the folder as it is stored now, so that a stalled try cannot put an older summary back. */
async function summarise(secrets: ClusterSecrets): Promise<Installation> {
  const before = await secrets.get(secretNames.installation);
  const folder = parseFolder(await readFolderText(secrets));
  const installation = installationOf(folder);
  const after = JSON.stringify(installation);
  return (await secrets.replace(secretNames.installation, before, after))
    ? installation
    : summarise(secrets);
}

function installationOf({ files, ...rest }: Folder): Installation {
  const file = (path: string): string => {
    if (!files[path]) throw new Error(`openshift-install wrote no ${path}.`);
    return files[path];
  };
  const metadata = metadataSchema.safeParse(JSON.parse(file('metadata.json')));
  if (!metadata.success) {
    throw new Error('openshift-install wrote no usable infrastructure id.');
  }
  return {
    ...rest,
    infraId: metadata.data.infraID,
    certificatesEndAt: certificatesEndOf(file('bootstrap.ign')),
    ignition: { master: file('master.ign'), worker: file('worker.ign') },
    kubeconfig: file('auth/kubeconfig'),
  };
}
