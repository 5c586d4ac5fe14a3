import { cloneDeep, unset } from 'lodash';
import { timestamp } from '../../kubernetes/objects';
import { runsOn } from '../admission/resolve';
import { retiredFieldsOf } from '../retiredFields';
import type { Maintenance, ProfileSpec, Shoot, ShootSpec } from '../types';
import { nextVersion } from './nextVersion';

interface Outcome {
  text: string;
  failed?: boolean;
}

function stuck(subject: string, version: string): Outcome {
  return {
    failed: true,
    text: `${subject}: cannot perform forceful update of expired version "${version}". No suitable version found in CloudProfile`,
  };
}

function updateKubernetes(spec: ShootSpec, profile: ProfileSpec): Outcome[] {
  const current = spec.kubernetes.version;
  const { to, forced } = nextVersion({
    current,
    offered: profile.kubernetes.versions,
    strategy: 'patch',
    automatic: spec.maintenance?.autoUpdate?.kubernetesVersion,
  });
  if (!to) return forced ? [stuck('Control Plane', current)] : [];
  spec.kubernetes.version = to;
  const reason = forced
    ? 'Kubernetes version expired - force update required'
    : 'Automatic update of Kubernetes version configured';
  return [
    {
      text: `Control Plane: Updated Kubernetes version from "${current}" to "${to}". Reason: ${reason}`,
    },
  ];
}

function updateImages(spec: ShootSpec, profile: ProfileSpec): Outcome[] {
  return (spec.provider.workers ?? []).flatMap(({ name, machine }) => {
    const current = machine.image?.version;
    const image = profile.machineImages.find(
      offered => offered.name === machine.image?.name,
    );
    if (!image || !current) return [];
    const { to, forced } = nextVersion({
      current,
      offered: image.versions.filter(entry =>
        runsOn(entry, machine.architecture),
      ),
      strategy: image.updateStrategy,
      automatic: spec.maintenance?.autoUpdate?.machineImageVersion,
    });
    const pool = `Worker pool "${name}"`;
    if (!to) return forced ? [stuck(pool, current)] : [];
    machine.image = { ...machine.image, version: to };
    const reason = forced
      ? 'Machine image version expired - force update required'
      : 'Automatic update of the machine image version is configured';
    return [
      {
        text: `${pool}: Updated machine image "${image.name}" from "${current}" to "${to}". Reason: ${reason} (image update strategy: ${image.updateStrategy})`,
      },
    ];
  });
}

function migrate(shoot: Shoot, successorBinding?: string): Outcome[] {
  const { spec } = shoot;
  return retiredFieldsOf(shoot).map(([path, minor]): Outcome => {
    const reason = `Reason: The field is no longer supported for Shoot clusters using Kubernetes version 1.${minor}+`;
    if (path === 'spec.cloudProfileName')
      spec.cloudProfile ??= {
        kind: 'CloudProfile',
        name: spec.cloudProfileName,
      };
    unset(shoot, path);
    if (path !== 'spec.secretBindingName')
      return { text: `.${path} was removed. ${reason}` };
    spec.credentialsBindingName = successorBinding;
    return {
      text: `.${path} was migrated to .spec.credentialsBindingName. ${reason}`,
    };
  });
}

/** The spec after maintenance. Gardener reports only a maintenance that had something to do. */
export function maintained(
  before: Shoot,
  profile: ProfileSpec,
  successorBinding?: string,
): { spec: ShootSpec; report?: Maintenance } {
  const shoot = cloneDeep(before);
  const { spec } = shoot;
  const outcomes = [
    ...updateKubernetes(spec, profile),
    ...updateImages(spec, profile),
    ...migrate(shoot, successorBinding),
  ];
  if (!outcomes.length) return { spec };
  const failures = outcomes.filter(({ failed }) => failed);
  const listed = (some: Outcome[]): string =>
    some.map(({ text }) => text).join(', ');
  const share = failures.length
    ? `(${outcomes.length - failures.length}/${outcomes.length})`
    : 'All';
  return {
    spec,
    report: {
      description: `${share} maintenance operations successful. ${listed(outcomes)}`,
      triggeredTime: timestamp(),
      state: failures.length ? 'Failed' : 'Succeeded',
      failureReason: listed(failures) || undefined,
    },
  };
}
