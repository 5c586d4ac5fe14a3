import { randomBytes } from 'node:crypto';
import { stringify } from 'yaml';
import { z } from 'zod';
import { invalid } from '../kubernetes/errors';
import { invalidValue } from '../kubernetes/fieldErrors';
import { timestamp, type Subresource } from '../kubernetes/objects';
import type { Shoot } from './types';

const group = 'authentication.gardener.cloud';
const seconds = { least: 600, usual: 3600, most: 86_400 };

function kubeconfigFor({ metadata }: Shoot, role: string): string {
  const name = `${metadata.namespace}--${metadata.name}-external`;
  // Not the advertised address, which may be under a domain of the user's.
  const server = `https://api.${metadata.name}.stand-in.example`;
  const token = `stand-in-${role}-${randomBytes(24).toString('hex')}`;
  return `# From a stand-in for Gardener. This cluster does not exist.\n${stringify(
    {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': name,
      clusters: [{ name, cluster: { server } }],
      contexts: [{ name, context: { cluster: name, user: name } }],
      users: [{ name, user: { token } }],
    },
    { lineWidth: 0 },
  )}`;
}

function issuing(role: string, kind: string): Subresource<Shoot> {
  const apiVersion = `${group}/v1alpha1`;
  const requestSchema = z.object({
    apiVersion: z.literal(apiVersion).optional(),
    kind: z.literal(kind).optional(),
    spec: z
      .object({ expirationSeconds: z.int().default(seconds.usual) })
      .prefault({}),
  });
  return {
    create(shoot: Shoot, body: unknown): object {
      const { expirationSeconds: asked } = requestSchema.parse(body).spec;
      if (asked < seconds.least) {
        throw invalid({ kind, group }, '', [
          invalidValue(
            'spec.expirationSeconds',
            asked,
            'may not specify a duration less than 10 minutes',
          ),
        ]);
      }
      if (!shoot.status?.advertisedAddresses?.length) {
        throw invalid({ kind, group }, shoot.metadata.name, [
          invalidValue(
            'status.status',
            null,
            'no suitable advertised address for kube-apiserver found in .status.advertisedAddresses',
          ),
        ]);
      }
      const expirationSeconds = Math.min(asked, seconds.most);
      return {
        kind,
        apiVersion,
        metadata: {},
        spec: { expirationSeconds },
        status: {
          kubeconfig: Buffer.from(kubeconfigFor(shoot, role)).toString(
            'base64',
          ),
          expirationTimestamp: timestamp(Date.now() + expirationSeconds * 1000),
        },
      };
    },
  };
}

export const kubeconfigSubresources: Record<string, Subresource<Shoot>> = {
  adminkubeconfig: issuing('admin', 'AdminKubeconfigRequest'),
  viewerkubeconfig: issuing('viewer', 'ViewerKubeconfigRequest'),
};
