import { get } from 'lodash';
import { z } from 'zod';
import { controllerSecretKey } from './manifests';
import { type Cluster, hasSlipwayLayout, isMadeFor } from './objects';
import type { Site } from './Site';

const selectorFilesSchema = z
  .array(
    z.object({
      fileSources: z
        .array(
          z.object({
            secret: z
              .object({
                name: z.string(),
                items: z.array(z.object({ key: z.string() })),
              })
              .catch({ name: '', items: [] }),
          }),
        )
        .catch([]),
    }),
  )
  .catch([]);

/** Of the node driver's Secret and the cloud controller's. Empty if the Cluster names none. */
export function secretNamesOf({ spec }: Cluster): {
  credential: string;
  cloudConfig: string;
} {
  const source = selectorFilesSchema
    .parse(get(spec, 'rkeConfig.machineSelectorFiles'))
    .flatMap(({ fileSources }) => fileSources)
    .find(({ secret }) =>
      secret.items.some(({ key }) => key === controllerSecretKey),
    );
  return {
    credential: String(spec.cloudCredentialSecretName ?? ''),
    cloudConfig: source?.secret.name ?? '',
  };
}

/** Which of the two are there, and were made by Slipway for this very Cluster. A change writes no other. */
export async function ownSecretsOf(
  site: Site,
  cluster: Cluster,
): Promise<{ credential: boolean; cloudConfig: boolean }> {
  const isOwn = async (name: string): Promise<boolean> => {
    const secret = hasSlipwayLayout(cluster)
      ? await site.secret(name)
      : undefined;
    return secret !== undefined && isMadeFor(secret, cluster);
  };
  const names = secretNamesOf(cluster);
  return {
    credential: await isOwn(names.credential),
    cloudConfig: await isOwn(names.cloudConfig),
  };
}

export const cloudProviderUnmanaged =
  "Slipway did not set up this cluster's cloud provider, or the Secret that it made for it is gone. Change it in Rancher.";
