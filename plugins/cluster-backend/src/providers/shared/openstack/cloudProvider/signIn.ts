import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  CloudOptions,
  CloudProviderKind,
} from '@slipway/plugin-cluster-common/internal';
import { pickBy } from 'lodash';
import type { SignIn } from '../../../../connectors/openstack';
import { error, warning } from '../../findings';

/** gcfg drops a carriage return and refuses NUL; a line break is a slip in the config. */
const uncarriable = /[^\P{Cc}\t]|\p{Cs}/u;

/** The options of `global` that the target supplies. */
export function signInOptions(
  signIn: SignIn,
  kind: CloudProviderKind,
): Record<string, string> {
  const byApplication = Boolean(signIn.applicationCredentialSecret);
  const userDomain =
    !byApplication && hasOneDomain(signIn) ? 'domain' : 'user-domain';
  const options = {
    'auth-url': signIn.authUrl,
    region: signIn.region,
    username: signIn.username,
    'user-id': signIn.userId,
    password: signIn.password,
    // An application credential is bound to its project, and takes no scope.
    'tenant-id': byApplication ? undefined : signIn.projectId,
    'tenant-name': signIn.projectName,
    [`${userDomain}-id`]: signIn.userDomainId,
    [`${userDomain}-name`]: signIn.userDomainName,
    ...(!hasOneDomain(signIn) && {
      'tenant-domain-id': signIn.projectDomainId,
      'tenant-domain-name': signIn.projectDomainName,
    }),
    'application-credential-id': signIn.applicationCredentialId,
    'application-credential-name': signIn.applicationCredentialName,
    'application-credential-secret': signIn.applicationCredentialSecret,
    ...(kind === 'external' &&
      signIn.interface !== 'public' && {
        'os-endpoint-type': signIn.interface,
      }),
  };
  return pickBy(options, (value): value is string => value !== undefined);
}

/** Whether the one `domain-*` key can serve the user and, if it goes by name, the project. */
function hasOneDomain(signIn: SignIn): boolean {
  const domain = (id?: string, name?: string): string =>
    JSON.stringify(name === 'Default' ? ['default', undefined] : [id, name]);
  return (
    !signIn.projectName ||
    domain(signIn.userDomainId, signIn.userDomainName) ===
      domain(signIn.projectDomainId, signIn.projectDomainName)
  );
}

/** Whether a cluster with this provider can be given the target's `clusterCredentials`. Names no value. */
export function checkSignIn(
  { signIn, options }: { signIn: SignIn; options: CloudOptions },
  kind: CloudProviderKind,
): Finding[] {
  const causes = Object.entries(signInOptions(signIn, kind))
    .filter(([, value]) => uncarriable.test(value))
    .map(
      ([key]) =>
        `have a line break or a control character in the ${key}, which cloud.conf cannot carry. The platform team has to change it.`,
    );
  if (signIn.clientCert) {
    causes.push(
      'use a client certificate, which Slipway does not write into clusters.',
    );
  }
  if (kind === 'in-tree' && signIn.applicationCredentialSecret) {
    causes.push(
      'are an application credential, which the built-in provider cannot use. Choose Kubernetes 1.26 or later, or a target with a password.',
    );
  } else if (kind === 'in-tree' && !hasOneDomain(signIn)) {
    causes.push(
      "name a project outside the user's named domain, and the built-in provider has one domain for both. The platform team has to set projectId.",
    );
  }
  return [
    ...causes.map(cause =>
      error(
        'credentials-unusable',
        '',
        `The target's clusterCredentials ${cause}`,
      ),
    ),
    ...(kind === 'in-tree' ? inTreeLimits(signIn, options) : []),
  ];
}

function inTreeLimits(signIn: SignIn, options: CloudOptions): Finding[] {
  const findings: Finding[] = [];
  if (signIn.caCert && !options.global?.['ca-file']) {
    findings.push(
      warning(
        'ca-file-missing',
        '',
        "This cloud's certificates come from a private authority, and the built-in provider reads that only from the nodes' disks. Set ca-file to its path there, and mount it with extra_binds.",
      ),
    );
  }
  if (signIn.interface !== 'public') {
    findings.push(
      warning(
        'interface-ignored',
        '',
        `The built-in provider always calls the cloud's public endpoints, not the ${signIn.interface} ones that the target names.`,
      ),
    );
  }
  return findings;
}
