import type { Access } from './Access';
import { newEtag, newId } from './Cloud';
import { alreadyExists, demand, GoogleError, notFound } from './errors';
import { accountPath, isVisible, markDeleted } from './policies';
import { type Call, page, type Route, routesOf } from './routes';
import type { Json } from './types';

function createAccount({
  cloud,
  params,
  body: { accountId = '', serviceAccount },
  isOwn,
}: Call): Json {
  demand(
    /^[a-z][-a-z0-9]{4,28}[a-z0-9]$/.test(accountId),
    `The account ID "${accountId}" must be 6 to 30 lower-case letters, digits and dashes.`,
  );
  demand(
    (serviceAccount?.displayName ?? '').length <= 100 &&
      (serviceAccount?.description ?? '').length <= 256,
    'The display name or description is too long.',
  );
  const email = `${accountId}@${params.project}.iam.gserviceaccount.com`;
  const name = accountPath(email);
  if (cloud.resources.find(name)) throw alreadyExists(name);
  cloud.notes.put(name, {
    visibleAt: isOwn ? 0 : Date.now() + cloud.accountLagMs,
  });
  return cloud.resources.put(name, {
    ...serviceAccount,
    name,
    email,
    projectId: params.project,
    uniqueId: newId(),
    etag: newEtag(),
  });
}

function account({ cloud, params, need }: Call, verb: string): Json {
  const path = accountPath(params.email);
  const permission = `iam.serviceAccounts.${verb}`;
  const isThere = isVisible(cloud, params.email);
  if (!isThere && params.project === '-') {
    throw new GoogleError(
      403,
      'forbidden',
      `Permission '${permission}' denied on resource (or it may not exist).`,
    );
  }
  need(
    permission,
    params.project === '-' ? path.split('/')[1] : params.project,
  );
  if (!isThere) throw notFound(path);
  return cloud.resources.get(path);
}

const serviceAccounts = '/v1/projects/{project}/serviceAccounts';
const iam = routesOf('iam', [
  [`POST ${serviceAccounts}`, 'iam.serviceAccounts.create', createAccount],
  [
    `GET ${serviceAccounts}`,
    'iam.serviceAccounts.list',
    call => {
      const all = call.cloud.resources.list(
        `projects/${call.params.project}/serviceAccounts`,
      );
      return page(
        call,
        'accounts',
        all.filter(({ email }) => isVisible(call.cloud, email)),
        20,
        100,
      );
    },
  ],
  [`GET ${serviceAccounts}/{email}`, undefined, call => account(call, 'get')],
  [
    `DELETE ${serviceAccounts}/{email}`,
    undefined,
    call => {
      const found = account(call, 'delete');
      call.cloud.resources.remove(found.name);
      markDeleted(call.cloud, found);
      return {};
    },
  ],
]);

/** Service accounts, and signing as one. */
export function iamRoutes(access: Access): Route[] {
  const credentials = routesOf('iamcredentials', [
    [
      `POST ${serviceAccounts}/{email}:signBlob`,
      undefined,
      call => ({
        keyId: account(call, 'signBlob').uniqueId,
        signedBlob: access
          .sign(Buffer.from(call.body.payload, 'base64'))
          .toString('base64'),
      }),
    ],
  ]);
  return [...iam, ...credentials];
}
