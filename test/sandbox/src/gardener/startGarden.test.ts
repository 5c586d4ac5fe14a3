import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import {
  aShoot,
  clientFor,
  core,
  eventsOf,
  gardensUnderTest,
} from '../__testUtils__/gardens';
import { gardenFaults, switchOf } from '../demo/faults';
import { startControl } from '../startControl';

const start = gardensUnderTest();
const confirmed = {
  metadata: { annotations: { 'confirmation.gardener.cloud/deletion': 'true' } },
};

describe('the stand-in API server', () => {
  it.each([
    ['expired', 'GET', '', 401],
    ['viewer', 'GET', '', 200],
    ['viewer', 'POST', '?dryRun=All', 403],
    ['admin', 'GET', `${core}/shoots`, 403],
    ['admin', 'GET', `${core}/projects`, 403],
    ['admin', 'GET', `${core}/projects/ma-24`, 200],
    ['admin', 'GET', '/api/v1/namespaces/garden-ma-24', 200],
    ['admin', 'GET', '/api/v1/namespaces/garden', 403],
    ['admin', 'PUT', '/web/status', 403],
  ] as const)('answers %s %s %s with %d', async (role, method, path, code) => {
    const { garden } = await start();
    expect(
      (await clientFor(garden.kubeconfig(role)).send(method, path)).code,
    ).toBe(code);
  });

  it('tells each role whether it may create Shoots', async () => {
    const { garden } = await start();
    const spec = {
      resourceAttributes: {
        verb: 'create',
        group: 'core.gardener.cloud',
        resource: 'shoots',
        namespace: garden.namespace,
      },
    };
    const ask = async (role: 'admin' | 'viewer') =>
      (
        await clientFor(garden.kubeconfig(role)).send(
          'POST',
          '/apis/authorization.k8s.io/v1/selfsubjectaccessreviews',
          { spec },
        )
      ).body.status.allowed;
    expect([await ask('admin'), await ask('viewer')]).toEqual([true, false]);
  });

  it('drops an unknown field with a warning', async () => {
    const { send } = await start();
    const { body, warning } = await send(
      'POST',
      '',
      aShoot({ 'spec.colour': 'red' }),
    );
    expect(warning).toBe('299 - "unknown field \\"spec.colour\\""');
    expect(body.spec).not.toHaveProperty('colour');
  });

  it('guards against taken names, stale writes and unconfirmed deletion', async () => {
    const { send } = await start();
    const { body } = await send('POST', '', aShoot());
    expect((await send('POST', '', aShoot())).body.reason).toBe(
      'AlreadyExists',
    );
    expect((await send('PUT', '/web', aShoot())).code).toBe(422);
    expect((await send('DELETE', '/web')).code).toBe(403);
    await send('PATCH', '/web', confirmed);
    expect((await send('PUT', '/web', body)).body.reason).toBe('Conflict');
    expect(
      (await send('DELETE', '/web', { preconditions: { uid: 'other' } })).code,
    ).toBe(409);
    expect(
      (
        await send('DELETE', '/web', {
          preconditions: { uid: body.metadata.uid },
        })
      ).code,
    ).toBe(200);
  });

  it('pages through the list as it was at the first page', async () => {
    const { send } = await start({ existingShoots: true });
    const first = await send('GET', '?limit=7');
    await send('POST', '', aShoot());
    const { body } = await send(
      'GET',
      `?limit=7&continue=${first.body.metadata.continue}`,
    );
    expect([
      first.body.items.length,
      body.items.length,
      body.metadata.continue,
    ]).toEqual([7, 5, undefined]);
  });

  it('resumes a watch, ends it with a bookmark, and answers 410 once history is gone', async () => {
    const { garden, send, open } = await start();
    const { resourceVersion } = (await send('GET', '')).body.metadata;
    const path = `?watch=true&allowWatchBookmarks=true&timeoutSeconds=1&resourceVersion=${resourceVersion}`;
    await send('POST', '', aShoot());
    await send('PATCH', '/web', confirmed);
    expect(
      (await eventsOf(await open('GET', path))).map(({ type }) => type),
    ).toEqual(['ADDED', 'MODIFIED', 'BOOKMARK']);
    garden.expireHistory();
    expect(await eventsOf(await open('GET', path))).toMatchObject([
      { type: 'ERROR', object: { code: 410 } },
    ]);
  });

  it('takes faults from the control route', async () => {
    const { garden, send, open } = await start();
    const control = await startControl({ one: switchOf(garden, gardenFaults) });
    const put = async (body: string) =>
      (await fetch(`${control.url}/one/faults`, { method: 'PUT', body }))
        .status;
    try {
      expect(await put('{"slow":true}')).toBe(400);
      const watching = eventsOf(await open('GET', '?watch=true')).catch(
        error => error.code,
      );
      await put('{"status":503}');
      expect(await watching).toBe('ECONNRESET');
      expect((await send('GET', '')).code).toBe(503);
      await put('{"down":true}');
      await expect(send('GET', '')).rejects.toMatchObject({
        code: 'ECONNRESET',
      });
      await put('{}');
      expect((await send('GET', '')).code).toBe(200);
    } finally {
      await control.stop();
    }
  });
});

describe('the stand-in controller', () => {
  const reaches = (state: string) => (shoot: any) =>
    shoot.status.observedGeneration === shoot.metadata.generation &&
    shoot.status.lastOperation.state === state;

  it('creates, hibernates and deletes a Shoot, and leaves the others alone', async () => {
    const { send, until } = await start({
      reconcile: true,
      existingShoots: true,
    });
    const before = (await send('GET', '')).body.items;
    await send('POST', '', aShoot());
    expect(await until('web', reaches('Succeeded'))).toMatchObject({
      spec: { seedName: 'stand-in' },
      status: { hibernated: false, lastOperation: { type: 'Create' } },
    });
    await send('PATCH', '/web', {
      ...confirmed,
      spec: { hibernation: { enabled: true } },
    });
    expect((await until('web', reaches('Succeeded'))).status.hibernated).toBe(
      true,
    );
    expect(
      (await send('DELETE', '/web')).body.metadata.deletionTimestamp,
    ).toBeDefined();
    await until('web', ({ code }) => code === 404);
    expect((await send('GET', '')).body.items).toEqual(before);
  }, 60_000);

  it.each([
    [
      'ERR_INFRA_QUOTA_EXCEEDED',
      'Failed',
      { 'gardener.cloud/operation': 'retry' },
    ],
    ['ERR_INFRA_RATE_LIMITS_EXCEEDED', 'Error', {}],
  ])(
    'reports %s as %s, and recovers',
    async (code, state, annotations) => {
      const { garden, send, until } = await start({ reconcile: true });
      garden.setFaults({ failShoots: { web: code } });
      await send('POST', '', aShoot());
      expect(
        (await until('web', reaches(state))).status.lastErrors[0].codes,
      ).toEqual([code]);
      garden.setFaults({});
      await send('PATCH', '/web', { metadata: { annotations } });
      expect(
        (await until('web', reaches('Succeeded'))).status.lastErrors,
      ).toBeUndefined();
    },
    60_000,
  );

  it('finishes an operation after a restart, for the same kubeconfig', async () => {
    const dataDir = mkdtempSync(join(tmpdir(), 'garden-'));
    const { garden, send, until } = await start({
      dataDir,
      reconcile: true,
      operationMs: 600_000,
    });
    await send('POST', '', aShoot());
    const { uid } = (await until('web', reaches('Processing'))).metadata;
    await garden.stop();
    const again = await start({
      dataDir,
      reconcile: true,
    });
    expect((await until('web', reaches('Succeeded'))).metadata.uid).toBe(uid);
    await again.garden.stop();
    rmSync(dataDir, { recursive: true });
  }, 60_000);
});
