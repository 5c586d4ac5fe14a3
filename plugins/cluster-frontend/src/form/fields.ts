import type {
  CustomFieldValidator,
  FieldExtensionComponentProps,
} from '@backstage/plugin-scaffolder-react';
import type { JSX } from 'react';
import type * as components from './components';

type FieldName = keyof typeof components;

type Field = (
  props: FieldExtensionComponentProps<unknown>,
) => JSX.Element | null;

export interface FieldDefinition {
  name: FieldName;
  load(): Promise<Field>;
  validation?: CustomFieldValidator<unknown>;
}

const names: FieldName[] = [
  'ClusterFormPage',
  'ClusterTarget',
  'ClusterName',
  'ClusterOwner',
  'ClusterEnvironment',
  'ClusterEndDate',
  'ClusterPlan',
  'ClusterReason',
  'GardenerShoot',
  'OpenStackCluster',
  'MirantisFolder',
  'PuppetCluster',
  'OpenShiftCluster',
];

/** The plan's field has a digest only while the plan can be requested. */
const validatePlan: CustomFieldValidator<unknown> = (plan, field) => {
  if (!(plan as { digest?: string } | undefined)?.digest) {
    field.addError('cannot be requested as it stands.');
  }
};

/** The scaffolder fields of the form templates, for both frontend systems. */
export const fields: FieldDefinition[] = names.map(name => ({
  name,
  load: async () => (await import('./components'))[name] as Field,
  validation: name === 'ClusterPlan' ? validatePlan : undefined,
}));
