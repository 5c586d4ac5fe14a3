import type { FieldExtensionComponentProps } from '@backstage/plugin-scaffolder-react';
import { TextAreaField } from '@backstage/ui';
import type { JSX } from 'react';

export function ReasonField({
  formData,
  onChange,
  rawErrors,
  schema,
}: FieldExtensionComponentProps<string>): JSX.Element {
  return (
    <TextAreaField
      label="Reason"
      description="What is it for? It is kept with the plan, for approvers and auditors."
      rows={3}
      maxLength={schema.maxLength}
      value={formData ?? ''}
      onChange={reason => onChange(reason || undefined)}
      isInvalid={rawErrors.length > 0}
      validationBehavior="aria"
    />
  );
}
