import { UntrustedApi } from '../../../connectors/kubernetes/UntrustedApi';
import { endpointOf } from '../../shared/workload';
import type { Installation } from './stored';

/** At the address that the installer wrote, and trusting only the authority that it made. */
export function apiOf(
  { kubeconfig }: Pick<Installation, 'kubeconfig'>,
  signal?: AbortSignal,
): UntrustedApi {
  return new UntrustedApi(endpointOf(kubeconfig, 'any'), { signal });
}
