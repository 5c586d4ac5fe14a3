import type { LoggerService } from '@backstage/backend-plugin-api';
import { toError } from '@backstage/errors';
import type {
  ClusterClient,
  ClusterEndpoint,
  ClusterRef,
} from '@slipway/plugin-cluster-common';
import type { KubernetesSignIn, TargetConfig } from './readTargets';

type Annotations = Record<string, string>;

function annotationsOf(
  { apiServer, authority }: ClusterEndpoint,
  { authProvider, oidcTokenProvider }: KubernetesSignIn,
): Annotations {
  return {
    'kubernetes.io/api-server': apiServer,
    'kubernetes.io/api-server-certificate-authority':
      Buffer.from(authority).toString('base64'),
    'kubernetes.io/auth-provider': authProvider,
    ...(oidcTokenProvider && {
      'kubernetes.io/oidc-token-provider': oidcTokenProvider,
    }),
  };
}

/**
 * What the catalog locator of Backstage's Kubernetes plugin looks for. Only for
 * targets that ask for it, since that plugin sends users' tokens to these addresses.
 */
export class KubernetesAnnotations {
  private readonly byTarget = new Map<string, Map<string, Annotations>>();

  constructor(
    private readonly deps: {
      targets: TargetConfig[];
      client: Pick<ClusterClient, 'listEndpoints'>;
      logger: LoggerService;
    },
  ) {}

  /** A target that does not answer keeps what it gave last. */
  async refresh(): Promise<void> {
    const { targets, client, logger } = this.deps;
    await Promise.all(
      targets.map(async ({ name: target, kubernetesPlugin: signIn }) => {
        if (!signIn) {
          return;
        }
        try {
          const entries = (await client.listEndpoints(target)).map(
            each => [each.name, annotationsOf(each, signIn)] as const,
          );
          this.byTarget.set(target, new Map(entries));
        } catch (error) {
          logger.warn(
            `Could not read the API servers of the clusters in ${target}`,
            toError(error),
          );
        }
      }),
    );
  }

  of({ target, name }: ClusterRef): Annotations | undefined {
    return this.byTarget.get(target)?.get(name);
  }
}
