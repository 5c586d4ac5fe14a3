import type { JsonObject } from '@backstage/types';
import { jsonObjectSchema } from '@slipway/plugin-cluster-common';
import { omit } from 'lodash';
import { markAnnotation, shootType } from './shoot';

/** The whole Shoot that a spec stands for, with Slipway's mark if it is given one. */
export function toManifest(
  spec: JsonObject,
  { name, namespace, mark }: { name: string; namespace: string; mark?: string },
): JsonObject {
  const metadata = jsonObjectSchema.parse(spec.metadata ?? {});
  const annotations = jsonObjectSchema.parse(metadata.annotations ?? {});
  return {
    ...shootType,
    metadata: {
      name,
      namespace,
      ...omit(metadata, 'name', 'namespace'),
      ...(mark && { annotations: { ...annotations, [markAnnotation]: mark } }),
    },
    ...omit(spec, 'apiVersion', 'kind', 'metadata'),
  };
}
