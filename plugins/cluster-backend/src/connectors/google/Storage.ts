import type { storage_v1 as v1 } from '@googleapis/storage/build/v1.js';
import { chunk } from 'lodash';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { Call, Caller } from './Caller';
import { originOf } from './config';
import { unlessRefused } from './errors';
import { libraries } from './libraries';

export type Bucket = v1.Schema$Bucket;

export interface BucketRef {
  project: string;
  name: string;
}

const deletionsAtOnce = 20;

/** Cloud Storage. */
export class Storage {
  constructor(private readonly caller: Caller) {}

  async buckets(project: string, prefix?: string): Promise<Bucket[]> {
    const { buckets } = libraries.storage();
    const pages = await this.caller.pages(
      { api: 'storage', project, what: 'list buckets' },
      (pageToken, options) =>
        buckets.list({ project, prefix, pageToken }, options),
    );
    return pages.flatMap(({ items = [] }) => items);
  }

  async createBucket(ref: BucketRef, bucket: Bucket): Promise<void> {
    const { buckets } = libraries.storage();
    const requestBody = { ...bucket, name: ref.name };
    await this.caller.send(callOf(ref, 'create', 'create'), options =>
      buckets.insert({ project: ref.project, requestBody }, options),
    );
  }

  /** With all that it holds, older versions included. What is gone already counts as deleted. */
  async deleteBucket(ref: BucketRef): Promise<void> {
    const { buckets, objects } = libraries.storage();
    const bucket = ref.name;
    const listing = this.caller.pages(
      callOf(ref, 'list', 'read'),
      (pageToken, options) =>
        objects.list({ bucket, versions: true, pageToken }, options),
    );
    const pages = (await unlessRefused(listing, 404)) ?? [];
    const remove = ({ name, generation }: v1.Schema$Object): Promise<void> =>
      this.caller.send(callOf(ref, 'empty', 'write'), options =>
        objects.delete(
          { bucket, object: name ?? '', generation: generation ?? undefined },
          options,
        ),
      );
    const held = pages.flatMap(({ items = [] }) => items);
    for (const some of chunk(held, deletionsAtOnce)) {
      await Promise.all(some.map(item => unlessRefused(remove(item), 404)));
    }
    const deletion = this.caller.send(callOf(ref, 'delete', 'write'), options =>
      buckets.delete({ bucket }, options),
    );
    await unlessRefused(deletion, 404);
  }

  /** Replaces an object of that name. */
  async upload(ref: BucketRef, name: string, body: string): Promise<void> {
    const { objects } = libraries.storage();
    const media = { mimeType: 'application/octet-stream', body };
    await this.caller.send(callOf(ref, 'upload to', 'write'), options =>
      objects.insert({ bucket: ref.name, name, media }, options),
    );
  }

  /** Lets whoever holds it read the object, so it is a secret. With a key, this calls nobody. */
  async signedUrl(
    ref: BucketRef,
    name: string,
    lifeMs: number,
  ): Promise<string> {
    const { config, accounts } = this.caller;
    const signer = libraries.urlSigner();
    const file = new signer.Storage({
      projectId: ref.project,
      credentials: accounts.keyFor(ref.project),
    })
      .bucket(ref.name)
      .file(name);
    try {
      const [url] = await file.getSignedUrl({
        version: 'v4',
        action: 'read',
        expires: Date.now() + lifeMs,
        host: originOf(config, 'storage'),
      });
      return url;
    } catch (failure) {
      throw new TargetUnavailableError(
        `Cannot sign a URL for ${name}: ${(failure as Error).message}`,
      );
    }
  }
}

function callOf(ref: BucketRef, verb: string, kind: Call['kind']): Call {
  const what = `${verb} the bucket ${ref.name}`;
  return { api: 'storage', project: ref.project, what, kind };
}
