import { type GardenOptions, startGarden } from '@slipway/sandbox';
import { pick } from 'lodash';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import { gardenerProvider } from '..';
import {
  KubernetesClient,
  loadKubeconfig,
} from '../../../connectors/kubernetes';
import { Project } from '../Project';
import { edited, openShoot, pool } from './shoots';

export const generations = ['v1.107', 'v1.149'] as const;

const offers = {
  'v1.107': {
    profile: 'pluscloudopen-hire',
    region: 'RegionOne',
    zone: 'nova',
    type: 'SCS-2V:4:100',
  },
  'v1.149': {
    profile: 'openstack',
    region: 'prod1',
    zone: 'az1',
    type: 'SCS-2V-4',
  },
};

export async function startTarget(options: GardenOptions) {
  const garden = await startGarden({ operationMs: 100, ...options });
  const folder = mkdtempSync(join(tmpdir(), 'gardener-'));
  const configFor = (role: 'admin' | 'viewer' | 'expired') => {
    const kubeconfig = join(folder, role);
    writeFileSync(kubeconfig, garden.kubeconfig(role));
    return { kubeconfig };
  };
  const config = configFor('admin');
  const client = new KubernetesClient(loadKubeconfig(config.kubeconfig), {
    readOnly: false,
  });
  const project = new Project(client, garden.namespace);
  const bindings = await project.bindings('CredentialsBinding');
  const bindingFor = (type: string) =>
    bindings!.find(({ types }) => types.includes(type))!.name;
  const offer = offers[options.generation];

  return {
    garden,
    project,
    config,
    bindingFor,
    connect: (role: Parameters<typeof configFor>[0], readOnly = false) =>
      gardenerProvider.connect(configFor(role), { readOnly }),
    connection: gardenerProvider.connect(config, { readOnly: false }),
    secrets: [
      parse(loadKubeconfig(config.kubeconfig).credentials.exportConfig())
        .users[0].user.token,
    ],
    spec: edited(openShoot, {
      'spec.cloudProfile.name': offer.profile,
      'spec.credentialsBindingName': bindingFor('openstack'),
      'spec.region': offer.region,
      [`${pool}.zones`]: [offer.zone],
      [`${pool}.machine.type`]: offer.type,
    }),
    references: [bindingFor('openstack')],
    patch: { spec: { provider: { workers: [{ name: 'main', maximum: 5 }] } } },
    action: 'reconcile',
    /** Leaves out what the controller writes by itself. */
    async snapshot() {
      const shoots = await client.list(project.resources.Shoot);
      return shoots.map(shoot =>
        pick(
          shoot,
          'metadata.uid',
          'metadata.generation',
          'metadata.annotations',
          'spec',
        ),
      );
    },
    setDown: (down: boolean) => garden.setFaults({ down }),
    async stop() {
      await garden.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
