import {
  type ProviderDeclaration,
  providerDeclarations,
} from '@slipway/plugin-cluster-common/internal';

export function declarationOf(
  provider: string | undefined,
): ProviderDeclaration | undefined {
  return providerDeclarations.find(({ id }) => id === provider);
}
