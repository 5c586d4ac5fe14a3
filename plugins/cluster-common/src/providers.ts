import type { ProviderDeclaration } from './declarations';
import { gardenerDeclaration } from './gardener/declaration';
import { mirantisDeclaration } from './mirantis/declaration';
import { openShiftDeclaration } from './openshift/declaration';
import { puppetDeclaration } from './puppet/declaration';
import { rancherDeclaration } from './rancher/declaration';
import { rkeDeclaration } from './rke/declaration';

export const providerDeclarations: readonly ProviderDeclaration[] = [
  gardenerDeclaration,
  rkeDeclaration,
  rancherDeclaration,
  mirantisDeclaration,
  puppetDeclaration,
  openShiftDeclaration,
];
