import type { Config } from '@backstage/config';

/** How Backstage's Kubernetes plugin signs in to a target's clusters. */
export interface KubernetesSignIn {
  authProvider: string;
  oidcTokenProvider?: string;
}

export interface TargetConfig {
  name: string;
  provider: string;
  kubernetesPlugin?: KubernetesSignIn;
}

/** The cluster backend checks these keys, and does not start with a mistake in them. */
export function readTargets(config: Config): TargetConfig[] {
  const targets =
    config.getOptional<Record<string, Omit<TargetConfig, 'name'>>>(
      'cluster.targets',
    ) ?? {};
  return Object.entries(targets).map(
    ([name, { provider, kubernetesPlugin }]) => ({
      name,
      provider,
      kubernetesPlugin,
    }),
  );
}
