import { compact } from 'lodash';
import {
  isRefusal,
  type OpenStackClient,
} from '../../../../connectors/openstack';
import type { TargetCheck } from '../../../provider';

/** OpenStack cannot be asked whether a write would be allowed, so only the plain case of a reader is told. */
export async function checkCloud(cloud: OpenStackClient): Promise<TargetCheck> {
  const { name, roles } = await cloud.project();
  const reads: [right: string, call: Promise<unknown>][] = [
    ['list subnets', cloud.neutron.subnets()],
    ['list servers', cloud.nova.servers()],
    ['list images', cloud.glance.images()],
  ];
  const refused = await Promise.all(
    reads.map(async ([right, call]) => {
      try {
        await call;
        return undefined;
      } catch (failure) {
        if (isRefusal(failure, 403)) return right;
        throw failure;
      }
    }),
  );
  const isReader = roles.length > 0 && roles.every(role => role === 'reader');
  return {
    description: `project ${name} at ${cloud.authUrl}`,
    missingRights: compact([
      ...refused,
      isReader && !cloud.readOnly && 'create servers',
    ]),
  };
}
