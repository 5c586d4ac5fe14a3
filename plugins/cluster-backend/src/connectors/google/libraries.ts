import type * as UrlSigner from '@google-cloud/storage';
import type * as ResourceManager from '@googleapis/cloudresourcemanager/build/v3.js';
import type * as Compute from '@googleapis/compute/build/v1.js';
import type * as Iam from '@googleapis/iam/build/v1.js';
import type * as ServiceUsage from '@googleapis/serviceusage/build/v1.js';
import type * as Storage from '@googleapis/storage/build/v1.js';
import type * as Common from 'googleapis-common';
import { once } from 'lodash';

/**
 * Google's libraries are megabytes of code, so each loads at its first call.
 * The paths name one version of an API: an index would load the previews too.
 */
export const libraries = {
  common: (): typeof Common => require('googleapis-common'),
  urlSigner: (): typeof UrlSigner => require('@google-cloud/storage'),
  compute: once((): Compute.compute_v1.Compute => {
    const api: typeof Compute = require('@googleapis/compute/build/v1.js');
    return new api.compute_v1.Compute({});
  }),
  iam: once((): Iam.iam_v1.Iam => {
    const api: typeof Iam = require('@googleapis/iam/build/v1.js');
    return new api.iam_v1.Iam({});
  }),
  resourceManager: once(
    (): ResourceManager.cloudresourcemanager_v3.Cloudresourcemanager => {
      const api: typeof ResourceManager = require('@googleapis/cloudresourcemanager/build/v3.js');
      return new api.cloudresourcemanager_v3.Cloudresourcemanager({});
    },
  ),
  serviceUsage: once((): ServiceUsage.serviceusage_v1.Serviceusage => {
    const api: typeof ServiceUsage = require('@googleapis/serviceusage/build/v1.js');
    return new api.serviceusage_v1.Serviceusage({});
  }),
  storage: once((): Storage.storage_v1.Storage => {
    const api: typeof Storage = require('@googleapis/storage/build/v1.js');
    return new api.storage_v1.Storage({});
  }),
};
