import type { ExtensionDefinition } from '@backstage/frontend-plugin-api';
import { FormFieldBlueprint } from '@backstage/plugin-scaffolder-react/alpha';
import kebabCase from 'lodash/kebabCase';
import type * as fields from './fields';

const names: (keyof typeof fields)[] = [
  'page',
  'target',
  'name',
  'owner',
  'environment',
  'endDate',
  'plan',
  'reason',
  'gardenerShoot',
  'openStackCluster',
  'mirantisFolder',
  'puppetCluster',
  'openShiftCluster',
];

/** The scaffolder fields that the form templates name in `ui:field`. */
export const formFieldExtensions: ExtensionDefinition[] = names.map(name =>
  FormFieldBlueprint.make({
    name: kebabCase(name),
    params: { field: async () => (await import('./fields'))[name] },
  }),
);
