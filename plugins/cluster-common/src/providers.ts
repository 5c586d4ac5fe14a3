import type { ProviderDeclaration } from './declarations';
import { gardenerDeclaration } from './gardener/declaration';

/** @public */
export const providerDeclarations: readonly ProviderDeclaration[] = [
  gardenerDeclaration,
];
