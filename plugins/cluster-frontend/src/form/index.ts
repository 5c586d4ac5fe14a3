import type { ExtensionDefinition } from '@backstage/frontend-plugin-api';

export const formFieldExtensions: ExtensionDefinition[] = [];
