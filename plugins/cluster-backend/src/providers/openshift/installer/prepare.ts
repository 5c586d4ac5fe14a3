import type { JsonObject } from '@backstage/types';
import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { writeYaml } from '../../shared/yaml';
import { assertRelease, imageOf } from './binary';
import { editManifests } from './manifests';
import {
  type InstallerContext,
  type InstallerSetup,
  runInstaller,
} from './runInstaller';
import { ensureFolder, type Folder, type Installation } from './stored';

interface InstallOrder {
  name: string;
  release: string;
  /**
   * The spec's, with the projects and the network filled in. The installer looks
   * for the public zone in the service project, unless `publish` is `Internal`.
   */
  installConfig: JsonObject;
}

/** These end up in an INI file, unquoted. */
const nameSchema = z.string().regex(/^[a-z][a-z0-9.:-]*$/);

const neededSchema = z.object({
  compute: z.array(jsonObjectSchema),
  platform: z.object({
    gcp: z.object({
      projectID: nameSchema,
      networkProjectID: nameSchema.optional(),
      network: nameSchema,
      computeSubnet: nameSchema,
    }),
  }),
});

/**
 * Makes the manifests, edits them, makes the Ignition files, and stores the
 * folder. A repeat gives what is stored. Nothing is made outside.
 */
export function prepareInstall(
  setup: InstallerSetup,
  context: InstallerContext,
  order: InstallOrder,
): Promise<Installation> {
  return ensureFolder(context.secrets, () => generate(setup, context, order));
}

async function generate(
  setup: InstallerSetup,
  context: InstallerContext,
  { name, release, installConfig }: InstallOrder,
): Promise<Folder> {
  const { compute, platform } = neededSchema.parse(installConfig);
  await assertRelease(setup.binary, release, context.signal);
  const image = await imageOf(setup.binary, context.signal);

  const config = writeYaml({
    apiVersion: 'v1',
    ...installConfig,
    metadata: { name },
    // Slipway makes the workers itself.
    compute: compute.map(pool => ({ ...pool, replicas: 0 })),
    pullSecret: setup.pullSecret,
  });
  const manifests = await runInstaller(
    setup,
    context,
    ['create', 'manifests'],
    {
      'install-config.yaml': config,
    },
  );
  const { projectID, networkProjectID, network, computeSubnet } = platform.gcp;
  const edited = editManifests(manifests, {
    project: networkProjectID ?? projectID,
    name: network,
    workerSubnet: computeSubnet,
  });
  const files = await runInstaller(
    setup,
    context,
    ['create', 'ignition-configs'],
    edited,
  );
  return { files, image, isBootstrapped: false };
}
