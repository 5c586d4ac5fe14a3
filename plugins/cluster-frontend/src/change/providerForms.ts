import type { Cluster } from '@slipway/plugin-cluster-common';
import { gardenerForms } from './gardener';
import { openStackForms } from './openstack';
import type { ProviderForms } from './types';

const formsByProvider = new Map([
  ['gardener', gardenerForms],
  ...openStackForms,
]);

export function providerFormsOf({ provider }: Cluster): ProviderForms {
  return formsByProvider.get(provider) ?? { specForms: [] };
}
