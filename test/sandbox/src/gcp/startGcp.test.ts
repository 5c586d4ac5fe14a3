import { createHash, randomUUID, sign } from 'node:crypto';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startGcp } from './startGcp';
import type { AccountKey, GcpStandIn, Json } from './types';

const host = '/compute/v1/projects/sandbox-network';
const service = '/compute/v1/projects/sandbox-clusters';
const region = `${service}/regions/us-central1`;
const zone = `${service}/zones/us-central1-a`;
const dns = '/dns/v1/projects/sandbox-clusters/managedZones/public';
const project = '/v1/projects/sandbox-clusters';
const subnetwork =
  'projects/sandbox-network/regions/us-central1/subnetworks/compute';
const rule = {
  name: 'web',
  network: 'global/networks/shared-vpc',
  allowed: [{ IPProtocol: 'tcp' }],
};
const www = {
  name: 'www.gcp.example.com.',
  type: 'A',
  ttl: 300,
  rrdatas: ['198.51.100.7'],
};
const machine = (name: string, type = 'n2-standard-4') => ({
  name,
  machineType: `zones/us-central1-a/machineTypes/${type}`,
  networkInterfaces: [{ subnetwork }],
  disks: [
    {
      autoDelete: true,
      initializeParams: {
        diskSizeGb: '128',
        sourceImage: 'projects/rhcos-cloud/global/images/rhcos-9',
      },
    },
  ],
});

let gcp: GcpStandIn;
afterEach(() => gcp.stop());

function jwtOf({ client_email: iss, private_key: key }: AccountKey) {
  const text = [{ alg: 'RS256' }, { iss, exp: Date.now() / 1000 + 60 }]
    .map(part => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${text}.${sign('sha256', Buffer.from(text), key).toString('base64url')}`;
}

async function send(
  line: string,
  body?: object,
  token = jwtOf(gcp.keys.both),
): Promise<Json> {
  const [method, path] = line.split(' ');
  const response = await fetch(gcp.url + path, {
    method,
    body: JSON.stringify(body),
    headers: { authorization: `Bearer ${token}`, connection: 'close' },
  });
  return JSON.parse((await response.text()) || '{}');
}

async function finished(operation: Json): Promise<Json> {
  if (operation.status === 'DONE') return operation;
  return finished(
    await send(`POST ${new URL(operation.selfLink).pathname}/wait`),
  );
}

const refusal = ({ error }: Json) =>
  error && `${error.code} ${error.errors?.[0].reason ?? error.status}`;

describe('the stand-in for Google Cloud', () => {
  beforeEach(async () => {
    gcp = await startGcp({ pageSize: 2, accountLagMs: 60_000 });
  });

  it.each([
    [
      'a name that is taken',
      `POST ${host}/global/firewalls`,
      { ...rule, name: 'office-ssh' },
      '409 alreadyExists',
    ],
    [
      'a reference to nothing',
      `POST ${region}/targetPools`,
      { name: 'a', healthChecks: ['global/httpHealthChecks/none'] },
      '404 notFound',
    ],
    [
      'deleting what is in use',
      `DELETE ${host}/global/networks/shared-vpc`,
      undefined,
      '400 resourceInUseByAnotherResource',
    ],
    [
      'a stale fingerprint',
      `PATCH /compute/v1/${subnetwork}`,
      { fingerprint: 'old' },
      '412 conditionNotMet',
    ],
    [
      'a stale etag',
      `POST ${project}:setIamPolicy`,
      { policy: { etag: 'old' } },
      '409 ABORTED',
    ],
    [
      'a second NAT for a subnet',
      `POST ${host}/regions/us-central1/routers`,
      {
        name: 'a',
        network: rule.network,
        nats: [
          { sourceSubnetworkIpRangesToNat: 'ALL_SUBNETWORKS_ALL_IP_RANGES' },
        ],
      },
      '400 invalid',
    ],
    [
      'a machine type of another zone',
      `GET ${service}/zones/us-central1-f/machineTypes/c3-standard-4`,
      undefined,
      '404 notFound',
    ],
    [
      'a record that exists',
      `POST ${dns}/changes`,
      { additions: [www] },
      '409 alreadyExists',
    ],
    [
      'deleting a record that differs',
      `POST ${dns}/changes`,
      { deletions: [{ ...www, ttl: 1 }] },
      '412 conditionNotMet',
    ],
    [
      'deleting a zone with records',
      `DELETE ${dns}`,
      undefined,
      '400 containerNotEmpty',
    ],
    [
      'an API that is off',
      `POST ${project}/serviceAccounts/a:signBlob`,
      {},
      '403 PERMISSION_DENIED',
    ],
  ])('refuses %s and changes nothing', async (_, line, body, expected) => {
    const before = gcp.snapshot();
    expect(refusal(await send(line, body))).toBe(expected);
    expect(gcp.snapshot()).toEqual(before);
  });

  it('lets each account do only its part', async () => {
    const form = new URLSearchParams({ assertion: jwtOf(gcp.keys.service) });
    const signedIn = await fetch(gcp.keys.service.token_uri, {
      method: 'POST',
      body: form,
    });
    const { access_token: token } = (await signedIn.json()) as Json;
    const permissions = ['compute.subnetworks.use', 'compute.firewalls.create'];
    const held = () =>
      send(
        'POST /v3/projects/sandbox-network:testIamPermissions',
        { permissions },
        token,
      );

    expect(await held()).toEqual({ permissions: [permissions[0]] });
    expect(
      (await send(`POST ${host}/global/firewalls`, rule, token)).error.message,
    ).toContain('compute.firewalls.create');
    expect(refusal(await send(`GET ${host}`, undefined, 'stale'))).toBe(
      '401 authError',
    );
    gcp.deny('sandbox-network', permissions);
    expect(await held()).toEqual({});
  });

  it('pages and filters lists, and leaves out an empty one', async () => {
    const subnets = `GET ${host}/regions/us-central1/subnetworks`;
    const first = await send(subnets);
    expect(first.items).toHaveLength(2);
    expect(await send(`${subnets}?pageToken=${first.nextPageToken}`)).toEqual({
      items: [expect.objectContaining({ name: 'databases' })],
    });
    expect(
      (await send(`${subnets}?filter=name%20eq%20data.*`)).items,
    ).toHaveLength(1);
    expect(await send(`GET ${zone}/instances`)).toEqual({});
  });

  it('boots an instance once for one request id, and deletes its disk with it', async () => {
    const before = gcp.snapshot();
    const insert = `POST ${zone}/instances?requestId=${randomUUID()}`;

    const operation = await send(insert, machine('a'));
    expect(operation.status).toBe('RUNNING');
    expect((await send(insert, machine('a'))).name).toBe(operation.name);
    await finished(operation);
    expect(gcp.instances()).toMatchObject([{ internalIp: '10.0.32.2' }]);
    expect(refusal(await send(`DELETE ${zone}/disks/a`))).toBe(
      '400 resourceInUseByAnotherResource',
    );
    await finished(await send(`DELETE ${zone}/instances/a`));

    expect(gcp.snapshot()).toEqual(before);
  });

  it('reports short quota inside the finished operation', async () => {
    gcp.setQuota('sandbox-clusters', 'N2_CPUS', 6);
    gcp.call('POST', `${zone}/instances`, machine('a'));
    const { error } = await finished(
      await send(`POST ${zone}/instances`, machine('b')),
    );
    expect(error.errors[0].code).toBe('QUOTA_EXCEEDED');
    expect((await send(`GET ${region}`)).quotas).toContainEqual({
      metric: 'N2_CPUS',
      limit: 6,
      usage: 4,
    });
  });

  it('drops a deleted instance from its group, but not from its pool', () => {
    const instances = [
      { instance: `${zone.replace('/compute/v1/', '')}/instances/a` },
    ];
    gcp.call('POST', `${zone}/instances`, machine('a'));
    gcp.call('POST', `${zone}/instanceGroups`, { name: 'g' });
    gcp.call('POST', `${region}/targetPools`, { name: 'p' });
    gcp.call('POST', `${zone}/instanceGroups/g/addInstances`, { instances });
    gcp.call('POST', `${region}/targetPools/p/addInstance`, { instances });
    expect(gcp.call('GET', `${zone}/instanceGroups/g`).size).toBe(1);
    gcp.call('DELETE', `${zone}/instances/a`);
    expect(gcp.call('GET', `${zone}/instanceGroups/g`).size).toBe(0);
    expect(gcp.call('GET', `${region}/targetPools/p`).instances).toHaveLength(
      1,
    );
  });

  it('hides a new account, and conditions from a caller of version 1', async () => {
    const { email } = await send(`POST ${project}/serviceAccounts`, {
      accountId: 'lab-x7k2p-m',
    });
    const bindings = [
      { role: 'roles/viewer', members: [`serviceAccount:${email}`] },
    ];
    expect(
      (await send(`POST ${project}:setIamPolicy`, { policy: { bindings } }))
        .error.message,
    ).toContain('does not exist');
    expect(
      JSON.stringify(await send(`POST ${project}:getIamPolicy`)),
    ).toContain('_withcond_');
  });

  it('serves an object to a signed URL until that expires', async () => {
    await send(
      'POST /upload/storage/v1/b/sandbox-clusters-backups/o?uploadType=media&name=a.ign',
      { a: 1 },
    );
    const { client_email: email, private_key: key } = gcp.keys.service;
    const signed = (at: number) => {
      const date = new Date(at).toISOString().replace(/[-:]|\.\d+/g, '');
      const path = '/sandbox-clusters-backups/a.ign';
      const query = `X-Goog-Credential=${encodeURIComponent(`${email}/scope`)}&X-Goog-Date=${date}&X-Goog-Expires=600`;
      const digest = createHash('sha256')
        .update(
          `GET\n${path}\n${query}\nhost:127.0.0.1\n\nhost\nUNSIGNED-PAYLOAD`,
        )
        .digest('hex');
      const signature = sign(
        'sha256',
        Buffer.from(`GOOG4-RSA-SHA256\n${date}\nscope\n${digest}`),
        key,
      );
      return `${gcp.url}${path}?${query}&X-Goog-Signature=${signature.toString('hex')}`;
    };
    expect(gcp.download(signed(Date.now()))).toBe('{"a":1}');
    expect(gcp.download(signed(Date.now() - 700_000))).toBeUndefined();
    expect(
      gcp.download(signed(Date.now()).replace('=600', '=900')),
    ).toBeUndefined();
  });

  it.each([
    [host, '403 rateLimitExceeded'],
    [dns, '429 rateLimitExceeded'],
    [`${project}/serviceAccounts`, '429 RESOURCE_EXHAUSTED'],
  ])('limits the rate at %s with %s', async (path, expected) => {
    gcp.setFaults({ rateLimit: { calls: 1, windowMs: 60_000 } });
    expect(refusal(await send(`GET ${path}`))).toBeUndefined();
    expect(refusal(await send(`GET ${path}`))).toBe(expected);
  });

  it('strikes the same calls for the same seed', async () => {
    const run = async () => {
      gcp.setFaults({ oneIn: 5, seed: 1 });
      const answers = [];
      while (answers.length < 40)
        answers.push(refusal(await send(`GET ${dns}`)));
      return answers;
    };
    const answers = await run();
    expect(new Set(answers)).toEqual(
      new Set([undefined, '429 rateLimitExceeded', '503 backendError']),
    );
    expect(await run()).toEqual(answers);
  });

  it('does the work whose answer it loses', async () => {
    gcp.setFaults({ loseAnswers: true, times: 1, matching: ' web' });
    await expect(send(`POST ${host}/global/firewalls`, rule)).rejects.toThrow(
      'fetch failed',
    );
    expect(
      (await send(`GET ${host}/global/firewalls/web`)).sourceRanges,
    ).toEqual(['0.0.0.0/0']);
  });

  it('gives equal snapshots for equal resources, made in any order under any id', async () => {
    const build = (id: string, names: string[]) => {
      for (const name of names)
        gcp.call('POST', `${region}/addresses`, { name: `${id}-${name}` });
      const { address } = gcp.call('GET', `${region}/addresses/${id}-api`);
      gcp.call('POST', `${dns}/changes`, {
        additions: [{ ...www, name: `a.${www.name}`, rrdatas: [address] }],
      });
      return gcp.snapshot({ [id]: 'ID' });
    };
    const empty = gcp.snapshot();
    const first = build('lab-aaaaa', ['api', 'apps']);
    await gcp.stop();
    gcp = await startGcp();
    expect(build('lab-bbbbb', ['apps', 'api'])).toEqual(first);
    expect(first).not.toEqual(empty);
  });
});

it('keeps its keys, resources and unfinished operations across a restart', async () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'slipway-gcp-'));
  try {
    gcp = await startGcp({ dataDir, operationMs: 600_000 });
    const token = jwtOf(gcp.keys.both);
    const { name } = await send(`POST ${region}/addresses`, { name: 'a' });
    expect(refusal(await send(`DELETE ${region}/addresses/a`))).toBe(
      '400 resourceNotReady',
    );
    await gcp.stop();

    const clock = jest.spyOn(Date, 'now').mockReturnValue(Date.now() + 600_000);
    gcp = await startGcp({ dataDir }).finally(() => clock.mockRestore());
    await finished(
      await send(`GET ${region}/operations/${name}`, undefined, token),
    );
    expect((await send(`GET ${region}/addresses/a`)).status).toBe('RESERVED');
  } finally {
    rmSync(dataDir, { recursive: true });
  }
});
