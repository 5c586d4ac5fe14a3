import { Progress } from '@backstage/core-components';
import {
  createScaffolderFieldExtension,
  type FieldExtensionComponentProps,
} from '@backstage/plugin-scaffolder-react';
import { type JSX, lazy, Suspense } from 'react';
import { type FieldDefinition, fields } from '../form/fields';
import { clusterPlugin } from './plugin';

function elementOf({ name, load, validation }: FieldDefinition): JSX.Element {
  const Field = lazy(async () => ({ default: await load() }));
  const Extension = clusterPlugin.provide(
    createScaffolderFieldExtension({
      name,
      validation,
      component: (props: FieldExtensionComponentProps<unknown>) => (
        <Suspense fallback={<Progress />}>
          <Field {...props} />
        </Suspense>
      ),
    }),
  );
  return <Extension key={name} />;
}

/**
 * The fields of Slipway's forms, to put inside `ScaffolderFieldExtensions`.
 *
 * @public
 */
export const clusterFormFields: JSX.Element = <>{fields.map(elementOf)}</>;
