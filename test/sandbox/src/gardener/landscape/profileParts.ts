import { timestamp } from '../../kubernetes/objects';
import {
  coreApiVersion,
  type CloudProfile,
  type MachineType,
  type ProfileSpec,
} from '../types';

export const containerd = [{ name: 'containerd' }];

/** Dates count from today, so that what is deprecated now still is next year. */
export function inDays(days: number): string {
  return timestamp(new Date().setUTCHours(0, 0, 0, 0) + days * 86_400_000);
}

export function machineType(
  name: string,
  cpu: number,
  memoryGi: number,
  rest: Partial<MachineType> = { architecture: 'amd64' },
): MachineType {
  return {
    name,
    cpu: String(cpu),
    gpu: '0',
    memory: `${memoryGi}Gi`,
    usable: true,
    ...rest,
  };
}

export function cloudProfile(name: string, spec: ProfileSpec): CloudProfile {
  return {
    apiVersion: coreApiVersion,
    kind: 'CloudProfile',
    metadata: { name },
    spec,
  };
}

export const openStackConfig = {
  apiVersion: 'openstack.provider.extensions.gardener.cloud/v1alpha1',
  kind: 'CloudProfileConfig',
};
