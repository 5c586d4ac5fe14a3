import { createHash } from 'node:crypto';
import type { Access } from './Access';
import { type Cloud, newId, now } from './Cloud';
import { conditionNotMet, demand, GoogleError } from './errors';
import { projectNumbers } from './resourceManager';
import { type Call, page, routesOf } from './routes';
import type { Json } from './types';

const week = 604_800;
const objectPath = (bucket: string, name: string): string =>
  `buckets/${bucket}/objects/${encodeURIComponent(name)}`;
const projectOfBucket = ({ projectNumber }: Json): string =>
  Object.keys(projectNumbers).find(
    id => projectNumbers[id] === projectNumber,
  ) ?? '';
const named =
  ({ query }: Call) =>
  ({ name }: Json): boolean =>
    name.startsWith(query.get('prefix') ?? '');

function bucketOf({ cloud, params, need }: Call, permission: string): Json {
  const bucket = cloud.resources.get(`buckets/${params.bucket}`);
  need(`storage.${permission}`, projectOfBucket(bucket));
  return bucket;
}

function objectsOf(call: Call, permission: string): Json[] {
  return call.cloud.resources.list(
    `buckets/${bucketOf(call, permission).name}/objects`,
  );
}

function createBucket({ cloud, query, body, need }: Call): Json {
  const project = query.get('project') ?? '';
  need('storage.buckets.create', project);
  demand(
    /^(?!goog)[a-z0-9][-_.a-z0-9]{1,61}[a-z0-9]$/.test(body.name ?? ''),
    `Invalid bucket name: '${body.name}'`,
  );
  if (cloud.resources.find(`buckets/${body.name}`)) {
    throw new GoogleError(
      409,
      'conflict',
      'The requested bucket name is not available.',
    );
  }
  return cloud.resources.put(`buckets/${body.name}`, {
    softDeletePolicy: { retentionDurationSeconds: `${week}` },
    ...body,
    location: (body.location ?? 'US').toUpperCase(),
    projectNumber: projectNumbers[project],
    timeCreated: now(),
  });
}

function upload(call: Call): Json {
  const { cloud, query, body, media = Buffer.alloc(0) } = call;
  const bucket = bucketOf(call, 'objects.create').name;
  const name = query.get('name') ?? body.name;
  demand(name, 'The object has no name.');
  const path = objectPath(bucket, name);
  const expected = query.get('ifGenerationMatch');
  if (
    expected &&
    expected !== (cloud.resources.find(path)?.generation ?? '0')
  ) {
    throw conditionNotMet(
      'At least one of the pre-conditions you specified did not hold.',
    );
  }
  cloud.notes.put(path, { content: media.toString('base64') });
  const md5Hash = createHash('md5').update(media).digest('base64');
  return cloud.resources.put(path, {
    ...body,
    bucket,
    name,
    generation: newId(),
    size: `${media.length}`,
    md5Hash,
    timeCreated: now(),
  });
}

const contentOf = ({ notes }: Cloud, path: string): Buffer =>
  Buffer.from(notes.get(path).content, 'base64');

const buckets = '/storage/v1/b';
export const storageRoutes = routesOf('storage', [
  [`POST ${buckets}`, undefined, createBucket],
  [
    `GET ${buckets}`,
    undefined,
    call => {
      const project = call.query.get('project') ?? '';
      call.need('storage.buckets.list', project);
      const all = call.cloud.resources
        .list('buckets')
        .filter(each => projectOfBucket(each) === project);
      return page(call, 'items', all.filter(named(call)), 1000);
    },
  ],
  [`GET ${buckets}/{bucket}`, undefined, call => bucketOf(call, 'buckets.get')],
  [
    `DELETE ${buckets}/{bucket}`,
    undefined,
    call => {
      if (objectsOf(call, 'buckets.delete').length > 0) {
        throw new GoogleError(
          409,
          'conflict',
          'The bucket you tried to delete is not empty.',
        );
      }
      call.cloud.resources.remove(`buckets/${call.params.bucket}`);
    },
  ],
  [`POST /upload${buckets}/{bucket}/o`, undefined, upload],
  [
    `GET ${buckets}/{bucket}/o`,
    undefined,
    call =>
      page(
        call,
        'items',
        objectsOf(call, 'objects.list').filter(named(call)),
        1000,
      ),
  ],
  [
    `GET ${buckets}/{bucket}/o/{name}`,
    undefined,
    call => {
      const path = objectPath(
        bucketOf(call, 'objects.get').name,
        call.params.name,
      );
      return call.query.get('alt') === 'media'
        ? contentOf(call.cloud, path)
        : call.cloud.resources.get(path);
    },
  ],
  [
    `DELETE ${buckets}/{bucket}/o/{name}`,
    undefined,
    call => {
      const { resources, notes } = call.cloud;
      const path = objectPath(
        bucketOf(call, 'objects.delete').name,
        call.params.name,
      );
      resources.get(path);
      resources.remove(path);
      notes.remove(path);
    },
  ],
]);

/** The object that a V4 signed URL names, while the URL is good. */
export function download(
  cloud: Cloud,
  access: Access,
  url: URL,
): Buffer | undefined {
  const query = new URLSearchParams(url.search);
  const field = (name: string): string => query.get(`X-Goog-${name}`) ?? '';
  const signature = Buffer.from(field('Signature'), 'hex');
  query.delete('X-Goog-Signature');
  query.sort();
  const [email, ...scope] = field('Credential').split('/');
  // Google's own signer leaves the port out of the host.
  const isSigned = [url.host, url.hostname].some(host => {
    const request = [
      'GET',
      url.pathname,
      query,
      `host:${host}\n`,
      'host',
      'UNSIGNED-PAYLOAD',
    ].join('\n');
    const digest = createHash('sha256').update(request).digest('hex');
    return access.hasSigned(
      email,
      ['GOOG4-RSA-SHA256', field('Date'), scope.join('/'), digest].join('\n'),
      signature,
    );
  });
  const signedAt = Date.parse(
    field('Date').replace(/^(....)(..)(..T..)(..)/, '$1-$2-$3:$4:'),
  );
  const seconds = Number(field('Expires'));
  const [, bucket, ...name] = decodeURIComponent(url.pathname).split('/');
  const path = objectPath(bucket, name.join('/'));
  const isGood =
    isSigned && seconds <= week && Date.now() < signedAt + seconds * 1000;
  return isGood && cloud.resources.find(path)
    ? contentOf(cloud, path)
    : undefined;
}
