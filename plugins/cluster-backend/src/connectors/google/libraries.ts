import { once } from 'lodash';

/**
 * Google's libraries are megabytes of code, so each loads at its first call.
 * The paths name one version of an API: an index would load the previews too.
 */
export const libraries = {
  common: once(() => import('googleapis-common')),
  compute: once(async () => {
    const { compute_v1: v1 } = await import('@googleapis/compute/build/v1.js');
    return new v1.Compute({});
  }),
  iam: once(async () => {
    const { iam_v1: v1 } = await import('@googleapis/iam/build/v1.js');
    return new v1.Iam({});
  }),
  resourceManager: once(async () => {
    const { cloudresourcemanager_v3: v3 } =
      await import('@googleapis/cloudresourcemanager/build/v3.js');
    return new v3.Cloudresourcemanager({});
  }),
  serviceUsage: once(async () => {
    const { serviceusage_v1: v1 } =
      await import('@googleapis/serviceusage/build/v1.js');
    return new v1.Serviceusage({});
  }),
  storage: once(async () => {
    const { storage_v1: v1 } = await import('@googleapis/storage/build/v1.js');
    return new v1.Storage({});
  }),
  urlSigner: once(() => import('@google-cloud/storage')),
};
