import type { ProviderDeclaration } from './declarations';
import { gardenerDeclaration } from './gardener/declaration';
import { rkeDeclaration } from './rke/declaration';

/** @public */
export const providerDeclarations: readonly ProviderDeclaration[] = [
  gardenerDeclaration,
  rkeDeclaration,
];
