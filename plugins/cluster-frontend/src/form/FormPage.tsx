import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import type { JsonObject } from '@backstage/types';
import { Alert } from '@backstage/ui';
import { operationSchema } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { z } from 'zod';
import { ClusterQueryProvider } from '../api/ClusterQueryProvider';
import { useCaller } from '../api/queries';
import { readable } from '../ui/format';
import { type ClusterForm, FormContext } from './FormContext';
import { PageLayout } from './PageLayout';
import { TemplateMistake } from './TemplateMistake';
import { useLivePlan } from './useLivePlan';
import { intentOf, readValues } from './values';

const pageOptionsSchema = z.object({
  provider: z.string(),
  operation: operationSchema,
});

type FormPageProps = FieldExtensionComponentProps<JsonObject>;

function Fields({
  page,
  provider,
  operation,
}: { page: FormPageProps } & z.infer<typeof pageOptionsSchema>): JSX.Element {
  const values = readValues(page.formData);
  const form: ClusterForm = {
    provider,
    values,
    setValues: changed => page.onChange({ ...page.formData, ...changed }),
    livePlan: useLivePlan(intentOf(operation, values)),
  };
  const verdict = useCaller().data?.can.request;
  const { ObjectField } = page.registry.fields;
  return (
    <FormContext.Provider value={form}>
      {verdict?.allowed === false && (
        <Alert
          status="warning"
          icon
          title="You are not permitted to request a cluster"
          description={readable(verdict.reason ?? '')}
        />
      )}
      <ObjectField
        {...page}
        uiSchema={{ ...page.uiSchema, 'ui:ObjectFieldTemplate': PageLayout }}
      />
    </FormContext.Provider>
  );
}

/**
 * Wraps a whole page of a template, whose parameters it renders as usual. A
 * scaffolder field can set only its own value, but an import sets the name and
 * the spec together, and all fields show findings of one plan.
 */
export function FormPage(props: FormPageProps): JSX.Element {
  const options = pageOptionsSchema.safeParse(props.uiSchema['ui:options']);
  if (!options.success) {
    return <TemplateMistake error={options.error} />;
  }
  return (
    <ClusterQueryProvider>
      <Fields page={props} {...options.data} />
    </ClusterQueryProvider>
  );
}
