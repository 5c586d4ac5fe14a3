import type { OpenStackOptions } from '@slipway/plugin-cluster-common';
import type { OpenStackClient } from '../../../../connectors/openstack';
import type { TargetCheck } from '../../../provider';
import type { TargetRecords } from '../../../records';

export declare function offerOf(
  cloud: OpenStackClient,
  records: TargetRecords,
): Promise<Omit<OpenStackOptions, 'versions' | 'folders'>>;
export declare function checkCloud(
  cloud: OpenStackClient,
): Promise<TargetCheck>;
