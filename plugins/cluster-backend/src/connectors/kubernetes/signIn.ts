import { toError } from '@backstage/errors';
import type { RequestContext } from '@kubernetes/client-node';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { Kubeconfig } from './kubeconfig';

/** The library cannot stop a credential plugin, so no second one is started while one hangs. */
const hanging = new WeakSet<Kubeconfig>();

/** Puts the credentials on a request, which may take running a credential plugin. */
export async function signIn(
  kubeconfig: Kubeconfig,
  request: RequestContext,
  timeoutMs: number,
): Promise<void> {
  const refusal = (cause: string): Error =>
    new TargetUnavailableError(
      `Cannot sign in with the kubeconfig ${kubeconfig.file}: ${cause}.`,
      { needsOperator: true },
    );
  const hangs =
    'its credential plugin does not end, and may be waiting for a person';
  if (hanging.has(kubeconfig)) throw refusal(hangs);

  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      hanging.add(kubeconfig);
      reject(refusal(hangs));
    }, timeoutMs);
    kubeconfig.credentials
      .applySecurityAuthentication(request)
      .finally(() => {
        clearTimeout(timer);
        hanging.delete(kubeconfig);
      })
      // A credential plugin's failure can quote what the plugin printed.
      .then(resolve, failure =>
        reject(
          refusal(
            kubeconfig.execCommand
              ? 'its credential plugin failed'
              : toError(failure).message,
          ),
        ),
      );
  });
}
