import { ConflictError, NotAllowedError } from '@backstage/errors';
import type { Access, AccessRequest } from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { isRefusal } from '../../../connectors/kubernetes';
import type { Project } from '../Project';
import { type LiveShoot, readLiveShoot } from '../status/liveShoot';

const kinds = {
  admin: 'AdminKubeconfigRequest',
  viewer: 'ViewerKubeconfigRequest',
} as const;

const answerSchema = z.object({
  status: z.object({
    kubeconfig: z.base64().min(1),
    expirationTimestamp: z.iso.datetime({ offset: true }),
  }),
});

export async function issueKubeconfig(
  project: Project,
  cluster: { name: string; externalId: string },
  { role, expirationSeconds }: Required<AccessRequest>,
): Promise<Access> {
  const { name } = cluster;
  const shoot = await getSameShoot(project, cluster);
  if (shoot.status.advertisedAddresses.length === 0) {
    throw new ConflictError(
      `The cluster ${name} has no API server yet. Try again when it has been created.`,
    );
  }

  const kind = kinds[role];
  const answer = await project.client
    .post(project.resources[kind], name, {
      apiVersion: 'authentication.gardener.cloud/v1alpha1',
      kind,
      spec: { expirationSeconds },
    })
    .catch((failure: unknown) => {
      if (isRefusal(failure, 403)) {
        throw new NotAllowedError(
          `Gardener gives the target's service account no ${role} kubeconfig: ${failure.message}`,
        );
      }
      throw failure;
    });
  // The call goes by name and takes no precondition, so look again before its answer leaves.
  await getSameShoot(project, cluster);

  // Gardener cuts the time short without a word where its operator has set a cap.
  const { kubeconfig, expirationTimestamp } = answerSchema.parse(answer).status;
  return {
    kubeconfig: Buffer.from(kubeconfig, 'base64').toString(),
    expiresAt: new Date(expirationTimestamp).toISOString(),
  };
}

async function getSameShoot(
  { client, resources }: Project,
  { name, externalId }: { name: string; externalId: string },
): Promise<LiveShoot> {
  const object = await client.get(resources.Shoot, name);
  const shoot = object && readLiveShoot(object);
  if (shoot?.metadata.uid !== externalId) {
    throw new ConflictError(
      `The cluster ${name} is gone${shoot ? ', and another has its name' : ''}.`,
    );
  }
  return shoot;
}
