import { InputError } from '@backstage/errors';
import { puppetSpecSchema } from '@slipway/plugin-cluster-common/internal';
import {
  type CallOptions,
  UntrustedApi,
} from '../../../connectors/kubernetes/UntrustedApi';
import { attachedKubeconfigSecret, type ManagedCluster } from '../../records';
import { isServerAllowed } from '../../shared/allowedServers';
import { endpointOf } from '../../shared/workload';
import { issueClientCertificate } from './certificates';
import { readSecrets } from './generated';

/** Outlasts the longest drain, and is never stored. */
const certificateLifeMs = 60 * 60_000;

/**
 * A cluster's API: at its control-plane URL with a fresh certificate from its
 * CA or, if Slipway has no CA of it, with the attached kubeconfig. Nothing if
 * there is neither. Calls nobody, and refuses with an `InputError` a server
 * that the target does not allow.
 */
export async function clusterApiOf(
  { spec, secrets }: Pick<ManagedCluster, 'spec' | 'secrets'>,
  options: CallOptions & { allowedServers: string[] },
): Promise<UntrustedApi | undefined> {
  const { allowedServers } = options;
  const generated = await readSecrets(secrets);
  if (!generated) {
    const attached = await secrets.get(attachedKubeconfigSecret);
    return attached
      ? new UntrustedApi(endpointOf(attached, allowedServers), options)
      : undefined;
  }

  const { hiera } = puppetSpecSchema.parse(spec);
  const url = URL.parse(String(hiera['k8s::control_plane_url']));
  if (url?.protocol !== 'https:') {
    throw new InputError('k8s::control_plane_url is not an https:// URL.');
  }
  if (!isServerAllowed(url.hostname, allowedServers)) {
    throw new InputError(
      `The target does not allow the server ${url.hostname}. The platform team can add it to the target's "allow.servers".`,
    );
  }
  const { cert, key } = await issueClientCertificate(generated.ca, {
    user: 'slipway',
    // The only group with rights in a cluster that has just come up.
    group: 'system:masters',
    expiresAt: new Date(Date.now() + certificateLifeMs),
  });
  const tls = {
    ca: Buffer.from(generated.ca.cert),
    cert: Buffer.from(cert),
    key: Buffer.from(key),
    rejectUnauthorized: true,
  };
  return new UntrustedApi({ server: url.origin, tls }, options);
}
