import { get, has } from 'lodash';
import { error, warning } from '../../../shared/findings';
import { suggest } from '../../../shared/suggest';
import { minorOf } from '../../profile/versions';
import type { Findings, RuleContext } from './context';

interface RetiredField {
  path: string;
  /** The first Kubernetes minor that refuses it. */
  minor: number;
  advice?: string;
}

/**
 * Fields that a Kubernetes version refuses. Those that a version of Gardener
 * has dropped are found by the dry run, as no API tells which version it is.
 */
export function* checkRetiredFields(context: RuleContext): Findings {
  const { spec, document, workerless } = context;
  const minor = minorOf(spec.kubernetes?.version) ?? 0;
  const refused = retiredFields(context).filter(
    field => minor >= field.minor && has(document, field.path),
  );
  for (const { path, minor: since, advice = 'Remove it.' } of refused) {
    yield error(
      'field-retired',
      path,
      `Gardener refuses this field from Kubernetes 1.${since} on. ${advice}`,
    );
  }

  if (minor === 33 && spec.cloudProfileName && !spec.cloudProfile) {
    yield warning(
      'field-deprecated',
      'spec.cloudProfileName',
      'This field is deprecated, and refused from Kubernetes 1.34 on. Use spec.cloudProfile.name.',
    );
  }
  if (minor >= 27 && spec.kubernetes?.enableStaticTokenKubeconfig) {
    yield error(
      'field-retired',
      'spec.kubernetes.enableStaticTokenKubeconfig',
      'There is no static token from Kubernetes 1.27 on. Remove enableStaticTokenKubeconfig.',
    );
  }

  const hasAddon = Object.values(spec.addons ?? {}).some(
    addon => addon?.enabled,
  );
  const purpose = spec.purpose ?? 'evaluation';
  if (hasAddon && purpose !== 'evaluation' && minor < 35 && !workerless) {
    yield error(
      'addons-need-evaluation',
      'spec.addons',
      `Addons are only for the purpose evaluation, not ${purpose}. Turn them off, and install what you need in the cluster.`,
    );
  }
}

export function retiredFields({
  spec,
  document,
  bindings,
}: Pick<RuleContext, 'spec' | 'document' | 'bindings'>): RetiredField[] {
  const replacements = (bindings.CredentialsBinding ?? [])
    .filter(
      ({ types }) =>
        types.length === 0 || types.includes(spec.provider?.type ?? ''),
    )
    .map(({ name }) => name);
  const dnsProviders: unknown = get(document, 'spec.dns.providers');
  return [
    {
      path: 'spec.kubernetes.kubeControllerManager.podEvictionTimeout',
      minor: 33,
    },
    {
      path: 'spec.kubernetes.clusterAutoscaler.maxEmptyBulkDelete',
      minor: 33,
      advice: 'Use maxScaleDownParallelism.',
    },
    {
      path: 'spec.cloudProfileName',
      minor: 34,
      advice: `Use spec.cloudProfile, with the name ${spec.cloudProfileName}.`,
    },
    {
      path: 'spec.secretBindingName',
      minor: 34,
      advice: `Name a CredentialsBinding in spec.credentialsBindingName instead. ${suggest(spec.secretBindingName, replacements)}`,
    },
    {
      path: 'spec.addons',
      minor: 35,
      advice: 'Remove it, even if every addon is off.',
    },
    {
      path: 'spec.kubernetes.kubeAPIServer.enableAnonymousAuthentication',
      minor: 35,
    },
    {
      path: 'spec.kubernetes.kubeAPIServer.watchCacheSizes.default',
      minor: 35,
    },
    { path: 'spec.kubernetes.kubeScheduler.kubeMaxPDVols', minor: 35 },
    ...(Array.isArray(dnsProviders) ? dnsProviders : []).map((_, index) => ({
      path: `spec.dns.providers[${index}].secretName`,
      minor: 35,
      advice: 'Use credentialsRef.',
    })),
  ];
}
