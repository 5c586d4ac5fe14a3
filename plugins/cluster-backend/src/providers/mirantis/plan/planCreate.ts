import { InputError } from '@backstage/errors';
import type { Change, Finding, Intent } from '@slipway/plugin-cluster-common';
import {
  type MirantisSpec,
  mirantisSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { compact, sumBy } from 'lodash';
import type { Snapshot } from '../../../connectors/git';
import type { ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, findingsFromZod, warning } from '../../shared/findings';
import { checkLayout } from '../layout';
import { Folder, isFolderName, orFault } from '../model/Folder';
import { clustersFolder, initPathOf } from '../model/keys';
import { readSettings } from '../settings';
import type { Site } from '../Site';
import { checkModel } from './checkModel';
import {
  modelFacts,
  nodesOf,
  pinParams,
  planCloud,
  plannedFiles,
  renamingOf,
} from './parts';

const endOfSupport = warning(
  'end-of-support',
  '',
  'Mirantis ended support for Kubernetes in MCP with update 2019.2.5. The model decides the Kubernetes version, and it is an old one.',
);

export async function planCreate(
  site: Site,
  { name, spec: given = {} }: Intent,
): Promise<ProviderPlan> {
  const [head, settings] = await Promise.all([
    site.git.head(),
    readSettings(site),
  ]);
  const read = await orFault(() => Folder.read(head, name));
  const folder = read instanceof Folder ? read : undefined;
  const names = folder?.names;
  const ofFolder = checkFolder(name, read);
  const parsed = mirantisSpecSchema.safeParse(given);
  if (!parsed.success) {
    const findings = [...ofFolder, ...findingsFromZod(parsed.error)];
    return { ...emptyPlan, findings };
  }

  const { deployed } = parsed.data;
  const draft: MirantisSpec = {
    _param: pinParams(parsed.data),
    machines: parsed.data.machines,
    ...(names && { names }),
    deployed,
  };
  const cloud = await planCloud(site, name, draft);
  const spec = { ...draft, machines: cloud.machines ?? draft.machines };
  return {
    ...emptyPlan,
    pinned: { spec },
    spec,
    size: cloud.size,
    findings: [
      ...ofFolder,
      ...(names ? checkLayout(spec.machines, names) : []),
      ...checkDeployed(head, spec),
      ...cloud.findings,
      ...(folder
        ? await checkModel(folder, settings, spec._param)
        : settings.findings),
      endOfSupport,
    ],
    facts: [
      ...modelFacts(site, name),
      {
        label: 'Deployed already',
        value: `${deployed ? 'Yes' : 'No'}, as the requester states`,
      },
      ...cloud.facts,
      {
        label: 'Instances',
        value: cloud.instances.map(each => each.name).join(', '),
      },
    ],
    changes: changesOf(name, spec),
    // Nothing tells whose an existing server is, so a person has to approve taking it.
    unmodelled: (spec.machines.servers ?? []).map(
      (_, index) => `machines.servers[${index}]`,
    ),
    files: plannedFiles(name, settings, spec),
  };
}

function checkFolder(name: string, folder: Folder | InputError): Finding[] {
  if (!isFolderName(name)) {
    const message = `A cluster's name is one folder in ${clustersFolder}, and has only letters, digits, hyphens and underscores.`;
    return [error('name-invalid', 'name', message)];
  }
  if (folder instanceof InputError) {
    return [error('folder-unusable', 'name', folder.message)];
  }
  return compact([
    folder.init.enablesProvider &&
      error(
        'cluster-exists',
        'name',
        `The cluster ${name} already exists: ${folder.init.path} turns the cloud provider on. Adopt it, or change it.`,
      ),
    !folder.names &&
      error(
        'instance-names-unknown',
        'name',
        `Slipway cannot tell the instances' names, since ${clustersFolder}/${name} does not give cluster_domain or one of the host names. Set them in that folder.`,
      ),
  ]);
}

function checkDeployed(head: Snapshot, spec: MirantisSpec): Finding[] {
  if (spec.deployed) {
    const message =
      'A deployed cluster has its servers already. Name them, and ask for no pool.';
    return sumBy(spec.machines.pools, 'count') > 0
      ? [error('deployed-with-pools', 'machines.pools', message)]
      : [];
  }
  const generated = new Set(
    nodesOf(spec).map(node => `nodes/_generated/${node}.yml`),
  );
  const hint = head
    .list('', { recursive: true })
    ?.find(({ path }) => generated.has(path));
  const message = `The model has ${hint?.path}, which the Salt Master writes during a deployment. If the cluster runs, say so: its nodes will be renamed.`;
  return hint ? [warning('maybe-deployed', 'deployed', message)] : [];
}

function changesOf(name: string, spec: MirantisSpec): Change[] {
  const made = sumBy(spec.machines.pools, 'count');
  const changes: (Change | false)[] = [
    made > 0 && {
      path: 'machines',
      description: `Makes ${made} server${made === 1 ? '' : 's'}, named as the model expects.`,
      disruption: 'none',
    },
    {
      path: '',
      description: `Turns the OpenStack cloud provider on, by setting ten keys in ${initPathOf(name)}. The push itself deploys nothing.`,
      disruption: 'none',
    },
    spec.deployed && renamingOf(spec),
  ];
  return compact(changes);
}
