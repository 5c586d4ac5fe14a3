import type { Finding, Intent } from '@slipway/plugin-cluster-common';
import { compact } from 'lodash';
import type { ProviderPlan } from '../../provider';
import { error } from '../../shared/findings';
import { writeYaml } from '../../shared/yaml';
import {
  environmentOf,
  nodeRange,
  poolFacts,
  settingFacts,
  sizeOf,
} from '../describe';
import { toManifest } from '../manifest';
import { type Project, unlessForbidden } from '../Project';
import { readLiveShoot } from '../status/liveShoot';
import { dryRunCreate } from './dryRun';
import { readSpec } from './readSpec';
import { referencesIn } from './references';
import { review } from './review';
import { withoutRepeats } from './serverFindings';
import { readSurroundings } from './surroundings';

export async function planCreate(
  project: Project,
  intent: Intent,
): Promise<ProviderPlan> {
  const { name } = intent;
  const read = readSpec(intent.spec ?? {});
  const [surroundings, clash] = await Promise.all([
    readSurroundings(project, read.spec),
    findClash(project, name),
  ]);
  const { pinned, spec, findings } = review(
    name,
    read,
    surroundings,
    new Date(),
  );
  const manifest = toManifest(pinned, { name, namespace: project.namespace });
  const answers = await dryRunCreate(project, manifest);

  const { profile, projectName } = surroundings;
  const size = sizeOf(spec, profile);
  const version = spec.kubernetes?.version;
  const nodes = size.nodes.max > 0 ? nodeRange(size.nodes) : 'no nodes';
  return {
    pinned: { spec: pinned },
    findings: [...clash, ...findings, ...withoutRepeats(answers, findings)],
    facts: compact([
      { label: 'Project', value: projectName ?? project.namespace },
      version && { label: 'Kubernetes', value: version },
      ...poolFacts(spec, profile),
      ...settingFacts(spec),
    ]),
    changes: [
      {
        path: '',
        after: pinned,
        description: `Creates the cluster ${name}, with ${nodes}.`,
        disruption: 'none',
      },
    ],
    unmodelled: read.unmodelled,
    files: [{ path: 'shoot.yaml', content: writeYaml(manifest) }],
    spec: pinned,
    references: referencesIn(pinned),
    size,
    environment: environmentOf(spec),
  };
}

async function findClash(
  { client, resources }: Project,
  name: string,
): Promise<Finding[]> {
  const existing = await unlessForbidden(client.get(resources.Shoot, name));
  if (!existing) return [];
  const message = readLiveShoot(existing).metadata.deletionTimestamp
    ? `A cluster named ${name} is still being deleted. Wait until it is gone, or choose another name.`
    : `The project already has a cluster named ${name}. Choose another name.`;
  return [error('cluster-exists', 'name', message)];
}
