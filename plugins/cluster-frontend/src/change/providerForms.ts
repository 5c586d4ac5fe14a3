import type { Cluster } from '@slipway/plugin-cluster-common';
import { gardenerForms } from './gardener';
import type { ProviderForms } from './types';

const formsByProvider = new Map([['gardener', gardenerForms]]);

export function providerFormsOf({ provider }: Cluster): ProviderForms {
  return formsByProvider.get(provider) ?? { specForms: [] };
}
