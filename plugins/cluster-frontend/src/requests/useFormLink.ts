import { DEFAULT_NAMESPACE } from '@backstage/catalog-model';
import { useRouteRef } from '@backstage/core-plugin-api';
import type { Operation } from '@slipway/plugin-cluster-common';
import { formTemplateName } from '@slipway/plugin-cluster-common/internal';
import { templateRouteRef } from '../routes';

/** Undefined in an app without the scaffolder's pages. */
export function useFormLink(
  provider: string,
  operation: Operation,
): string | undefined {
  return useRouteRef(templateRouteRef)?.({
    namespace: DEFAULT_NAMESPACE,
    templateName: formTemplateName(provider, operation),
  });
}
