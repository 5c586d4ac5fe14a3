import { Alert } from '@backstage/ui';
import type { JSX } from 'react';
import { z } from 'zod';

export function TemplateMistake({ error }: { error: z.ZodError }): JSX.Element {
  return (
    <Alert
      status="danger"
      icon
      title="This template has a mistake in its ui:options. Tell the platform team."
      description={z.prettifyError(error)}
    />
  );
}
