import type { Finding } from '@slipway/plugin-cluster-common';
import type { InstallConfig } from '@slipway/plugin-cluster-common/internal';
import { error } from '../../shared/findings';
import { isResourceName, resourceNameRule } from './names';

type Gcp = NonNullable<NonNullable<InstallConfig['platform']>['gcp']>;

const at = 'installConfig.platform.gcp';

const projects = [
  ['projectID', 'the service project, which gets the machines'],
  ['networkProjectID', 'the host project, which owns the shared VPC'],
] as const;
const places = [
  ['region', 'the region'],
  ['network', 'the shared VPC'],
  ['controlPlaneSubnet', "the control plane's shared subnet"],
  ['computeSubnet', "the workers' shared subnet"],
] as const;

function checkPlace(gcp: Gcp): Finding[] {
  return [
    ...[...projects, ...places]
      .filter(([key]) => !gcp[key])
      .map(([key, title]) =>
        error('field-missing', `${at}.${key}`, `Name ${title}.`),
      ),
    ...places
      .filter(([key]) => gcp[key] && !isResourceName(gcp[key] ?? ''))
      .map(([key]) => error('field-invalid', `${at}.${key}`, resourceNameRule)),
  ];
}

function whyNoLabel(key: string, value: string): string | undefined {
  if (
    !/^[a-z][a-z0-9_-]{0,62}$/.test(key) ||
    !/^[a-z0-9_-]{1,63}$/.test(value)
  ) {
    return 'A label\'s key and value each have 1 to 63 lower-case letters, digits, "-" and "_", and the key starts with a letter.';
  }
  return /^(kubernetes|openshift)-io/.test(key)
    ? "Keys that start with kubernetes-io or openshift-io are the cluster's own."
    : undefined;
}

function checkLabels({ userLabels = [] }: Gcp): Finding[] {
  const path = `${at}.userLabels`;
  if (userLabels.length > 32) {
    return [error('label-invalid', path, 'There can be at most 32 labels.')];
  }
  return userLabels.flatMap(({ key = '', value = '' }, index) => {
    const isRepeated = userLabels.findIndex(each => each.key === key) < index;
    const cause =
      whyNoLabel(key, value) ?? (isRepeated && `${key} is set twice.`);
    return cause ? [error('label-invalid', `${path}[${index}]`, cause)] : [];
  });
}

function checkCredentialsMode({ credentialsMode }: InstallConfig): Finding[] {
  if (credentialsMode === 'Passthrough') return [];
  const message =
    credentialsMode === 'Manual'
      ? 'Manual needs credentials for each operator, which Slipway does not make. Use Passthrough.'
      : 'In a shared VPC the installer cannot mint credentials. Set credentialsMode to Passthrough.';
  return [error('credentials-mode', 'installConfig.credentialsMode', message)];
}

export function checkPlatform(config: InstallConfig): Finding[] {
  const gcp = config.platform?.gcp ?? {};
  return [
    ...checkPlace(gcp),
    ...checkLabels(gcp),
    ...checkCredentialsMode(config),
  ];
}
