import { InputError } from '@backstage/errors';
import type { Finding } from '@slipway/plugin-cluster-common';
import { groupBy, isEmpty, isEqual, uniqBy } from 'lodash';
import { setImmediate } from 'node:timers/promises';
import type { FileChanges, Snapshot } from '../../../connectors/git';
import { error, info, warning } from '../../shared/findings';
import type { SealedSecrets, WantedState } from '../data';
import { asLiteral, writeHiera } from '../data/hieraText';
import { keys } from '../data/keys';
import { profileHeader, profileText } from '../data/profile';
import {
  checkClassification,
  checkInheritance,
  checkOwnership,
  type HostContext,
} from './checkHost';
import { checkModules } from './checkModules';
import { checkOverrides } from './checkOverrides';
import { DataFolder } from './DataFolder';
import { Environment, readText } from './Environment';
import { type HostEdit, hostEditsOf } from './hostEdits';
import { MainManifest } from './MainManifest';
import { ownMarkOf } from './mark';

/** Every host gets its own copy of the cluster's values. Real ones come to a few thousand characters. */
const maxCopiedCharacters = 5_000_000;

/** The way from one commit to a wanted state, and all that stands in it. */
export interface Survey {
  findings: Finding[];
  hosts: HostContext[];
  changes: FileChanges;
}

export async function survey(
  head: Snapshot,
  wanted: WantedState,
  secrets?: SealedSecrets,
): Promise<Survey> {
  const findings: Finding[] = [];
  const changes: FileChanges = {};
  /** One unusable file does not hide what is wrong with the others. */
  async function look<Result>(
    code: string,
    read: () => Promise<Result>,
  ): Promise<Result | undefined> {
    try {
      return await read();
    } catch (failure) {
      if (!(failure instanceof InputError)) throw failure;
      findings.push(error(code, '', failure.message));
      return undefined;
    }
  }

  const folder = await look('hiera-unusable', () => readFolder(head, wanted));
  const hosts =
    (await look(
      'hiera-unusable',
      async () => folder && hostsIn(folder, wanted, secrets),
    )) ?? [];
  if (folder && !wanted.adopted) findings.push(...checkDetour(folder, hosts));
  for (const context of hosts) {
    // Hundreds of files would hold up every other request.
    await setImmediate();
    await look('hiera-unusable', async () => {
      const { file, data } = context;
      findings.push(...checkHost(wanted, context));
      if (!isEqual(data, file.data)) changes[file.path] = file.textWith(data);
    });
  }

  // Taking a cluster down needs nothing more than building it did.
  const environment = wanted.isRetired
    ? undefined
    : await look('environment-unusable', () => Environment.read(head));
  if (environment) {
    await look('environment-unusable', async () =>
      findings.push(...(await checkModules(head, environment, wanted))),
    );
  }
  if (environment && !wanted.adopted) {
    await look('environment-unusable', async () => {
      const manifest = await MainManifest.read(head, environment.manifest);
      for (const host of wanted.spec.hosts) {
        findings.push(
          ...checkClassification(
            manifest,
            host,
            hosts.find(context => context.host === host),
          ),
        );
      }
    });
    await look('profile-unusable', async () =>
      Object.assign(changes, await profileChange(head, environment)),
    );
  }
  if (wanted.adopted && !isEmpty(wanted.spec.manifests)) {
    findings.push(
      error(
        'manifests-unsupported',
        'manifests',
        "Slipway's profile class applies these, and an adopted cluster keeps its own classes. Apply them from the site's own profile.",
      ),
    );
  }
  return { findings: uniqBy(findings, 'message'), hosts, changes };
}

async function readFolder(
  head: Snapshot,
  wanted: WantedState,
): Promise<DataFolder> {
  const { spec, leaving = [], adopted } = wanted;
  if (
    writeHiera(asLiteral(spec.hiera)).length * spec.hosts.length >
    maxCopiedCharacters
  ) {
    throw new InputError(
      `Copied into every host's file, the cluster's values come to more than ${maxCopiedCharacters} characters. Shorten them.`,
    );
  }
  return DataFolder.read(head, [
    ...spec.hosts,
    ...leaving,
    ...(adopted?.before.hosts ?? []),
  ]);
}

function hostsIn(
  folder: DataFolder,
  wanted: WantedState,
  secrets: SealedSecrets | undefined,
): HostContext[] {
  const { spec, adopted } = wanted;
  const home = folder.homeOf(wanted);
  const edits = hostEditsOf(wanted, host => folder.fileIn(home, host), secrets);
  if (!wanted.isRetired) refuseSharedFile(edits);
  return edits.map((edit, index) => {
    const { host, file, kind } = edit;
    const leak =
      !adopted && kind === 'whole' && folder.hierarchy.leakOf(file.path);
    if (leak) {
      throw new InputError(
        `Other hosts could read ${file.path} through ${leak.pattern}, on the level "${leak.level}" of hiera.yaml. Give the hosts' files a folder that only %{trusted.certname} selects.`,
      );
    }
    const neighbours = folder.neighboursOf(host, home);
    const stranded = neighbours.find(
      other => other.isCertain && ownMarkOf(other.file, wanted.cluster),
    );
    if (stranded) {
      throw new InputError(
        `hiera.yaml has changed since Slipway wrote ${stranded.file.path}. Move that file's keys to ${file.path}.`,
      );
    }
    const path = index < spec.hosts.length ? `hosts[${index}].name` : 'hosts';
    return { ...edit, neighbours, path };
  });
}

/** A host that is renamed keeps its certname, and would get the `ensure: absent` of its old name. */
function refuseSharedFile(edits: HostEdit[]): void {
  const [shared] = Object.values(groupBy(edits, 'file.path')).filter(
    ({ length }) => length > 1,
  );
  if (!shared) return;
  const [first, second] = shared;
  throw new InputError(
    `${first.host.name} and ${second.host.name} would share ${first.file.path}. Remove the one, and add the other in a later request.`,
  );
}

/** Only a warning, since the site's code may set a variable that looks like a fact. */
function checkDetour(
  { hierarchy }: DataFolder,
  hosts: HostContext[],
): Finding[] {
  const holder = hosts.find(({ share }) => keys.caKey in share.values);
  const source = holder && hierarchy.detourTo(holder.file.path);
  if (!source) return [];
  const message = `The level "${source.level}" of hiera.yaml decrypts ${source.pattern}, so a host that forges a fact with "../" in it can read the CAs' keys in a server's file. Use only trusted variables on eyaml levels, and read the other paths with yaml_data.`;
  return [warning('level-forgeable', '', message)];
}

function checkHost(wanted: WantedState, context: HostContext): Finding[] {
  const { host, file, kind, share } = context;
  const findings = [
    ...checkOwnership(wanted, context),
    ...checkOverrides(wanted, context),
  ];
  if (!wanted.adopted) return findings;
  if (
    kind === 'whole' &&
    !wanted.adopted.before.hosts.some(({ name }) => name === host.name)
  ) {
    findings.push(...checkInheritance(context));
  }
  if (kind === 'absent' && share.classes.length === 0) {
    findings.push(
      info(
        'data-stays',
        '',
        `${file.path} will keep its data, with k8s::ensure: absent, since the site's own classes would install Kubernetes again. Remove both when you are ready.`,
      ),
    );
  }
  return findings;
}

async function profileChange(
  head: Snapshot,
  environment: Environment,
): Promise<FileChanges> {
  const path = environment.profilePath();
  const text = await readText(head, path);
  if (text !== undefined && !text.startsWith(profileHeader)) {
    throw new InputError(
      `${path} is not Slipway's, and Slipway's profile class needs its name. Rename it.`,
    );
  }
  return text === profileText ? {} : { [path]: profileText };
}
