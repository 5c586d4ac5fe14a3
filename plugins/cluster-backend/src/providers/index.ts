import type { Provider } from './provider';
import { gardenerProvider } from './gardener';
import { mirantisProvider } from './mirantis';
import { openShiftProvider } from './openshift';
import { puppetProvider } from './puppet';
import { rancherProvider } from './rancher';
import { rkeProvider } from './rke';

// In the order in which they read an import: Mirantis would answer for Hiera's
// `classes`, and Gardener answers for any text.
export const providers: Provider[] = [
  openShiftProvider,
  rkeProvider,
  rancherProvider,
  puppetProvider,
  mirantisProvider,
  gardenerProvider,
];
