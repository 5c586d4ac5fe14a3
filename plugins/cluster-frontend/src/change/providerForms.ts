import type { Cluster } from '@slipway/plugin-cluster-common';
import { gardenerForms } from './gardener';
import { openShiftForms } from './openshift';
import { openStackForms } from './openstack';
import { puppetForms } from './puppet';
import type { ProviderForms } from './types';

const formsByProvider = new Map([
  ['gardener', gardenerForms],
  ...openStackForms,
  ['puppet', puppetForms],
  ['openshift', openShiftForms],
]);

export function providerFormsOf({
  provider,
}: Pick<Cluster, 'provider'>): ProviderForms {
  return formsByProvider.get(provider) ?? { specForms: [] };
}
