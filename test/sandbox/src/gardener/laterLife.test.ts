import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'yaml';
import {
  aShoot,
  clientFor,
  core,
  gardensUnderTest,
} from '../__testUtils__/gardens';

jest.setTimeout(60_000);
const start = gardensUnderTest();
const annotated = (annotations: object) => ({ metadata: { annotations } });
const operation = (name: string) =>
  annotated({ 'gardener.cloud/operation': name });
const settled = ({ metadata, status }: any) =>
  !metadata.annotations['gardener.cloud/operation'] &&
  status.observedGeneration === metadata.generation &&
  status.lastOperation.state === 'Succeeded';

describe('a kubeconfig for a cluster', () => {
  it.each([
    ['admin', 'shop-prod/adminkubeconfig', 600, 201],
    ['admin', 'shop-prod/adminkubeconfig', 599, 422],
    ['admin', 'ledger/adminkubeconfig', 600, 422],
    ['admin', 'absent/adminkubeconfig', 600, 404],
    ['viewer', 'shop-prod/adminkubeconfig', 600, 403],
    ['viewer', 'shop-prod/viewerkubeconfig', 600, 201],
  ] as const)(
    'asked by %s at %s for %d s gets %d',
    async (role, path, expirationSeconds, code) => {
      const { garden } = await start({ existingShoots: true });
      const { send } = clientFor(garden.kubeconfig(role));
      expect(
        (await send('POST', `/${path}`, { spec: { expirationSeconds } })).code,
      ).toBe(code);
    },
  );

  it('lasts a day at most, and leads nowhere', async () => {
    const { send } = await start({ existingShoots: true });
    const { status } = (
      await send('POST', '/shop-prod/adminkubeconfig', {
        spec: { expirationSeconds: 999_999 },
      })
    ).body;
    const file = Buffer.from(status.kubeconfig, 'base64').toString();
    expect(
      (Date.parse(status.expirationTimestamp) - Date.now()) / 3_600_000,
    ).toBeCloseTo(24, 1);
    expect(file).toMatch(/^# From a stand-in/);
    expect(parse(file).clusters[0].cluster.server).toBe(
      'https://api.shop-prod.stand-in.example',
    );
  });
});

describe('operations', () => {
  it('maintain raises the patch version, reports it and reconciles', async () => {
    const { send, until } = await start({
      existingShoots: true,
      reconcile: true,
    });
    const { body } = await send('PATCH', '/ci-runners', operation('maintain'));
    expect(body.metadata.generation).toBe(1);
    expect(await until('ci-runners', settled)).toMatchObject({
      metadata: { generation: 2 },
      spec: { kubernetes: { version: '1.30.8' } },
      status: {
        lastMaintenance: {
          state: 'Succeeded',
          description: expect.stringContaining('"1.30.5" to "1.30.8"'),
        },
      },
    });
  });

  it.each([
    ['v1.107', 'shop-prod', 'Prepared'],
    ['v1.149', 'edge-prod', 'Completed'],
  ] as const)(
    'credentials rotate in two steps on %s',
    async (generation, name, encryptionKey) => {
      const { send, until } = await start({
        generation,
        existingShoots: true,
        reconcile: true,
      });
      const ask = (step: string) =>
        send('PATCH', `/${name}`, operation(`rotate-credentials-${step}`));
      const rotation = async () =>
        (await until(name, settled)).status.credentials.rotation;

      expect((await ask('complete')).body.message).toContain(
        "is not 'Prepared'",
      );
      expect((await ask('start')).body.metadata.generation).toBe(2);
      expect(await rotation()).toMatchObject({
        certificateAuthorities: { phase: 'Prepared' },
        etcdEncryptionKey: { phase: encryptionKey },
        observability: { lastCompletionTime: expect.any(String) },
      });
      expect((await ask('start')).body.message).toContain("is not 'Completed'");
      await ask('complete');
      expect(await rotation()).toMatchObject({
        certificateAuthorities: { phase: 'Completed' },
        serviceAccountKey: { phase: 'Completed' },
        etcdEncryptionKey: { phase: 'Completed' },
      });
    },
  );

  it('a stalled change stays unhealthy until the next one', async () => {
    const { garden, send, until } = await start({
      existingShoots: true,
      reconcile: true,
    });
    garden.setFaults({ stallShoots: ['shop-prod'] });
    await send('PATCH', '/shop-prod', { spec: { purpose: 'testing' } });
    const { status } = await until(
      'shop-prod',
      ({ metadata }) =>
        metadata.labels['shoot.gardener.cloud/status'] === 'unhealthy',
    );
    await send('PATCH', '/payments-prod', operation('reconcile'));
    await until('payments-prod', settled);
    expect((await send('GET', '/shop-prod')).body.status).toEqual(status);

    await send('PATCH', '/shop-prod', { spec: { purpose: 'production' } });
    expect(
      (await until('shop-prod', settled)).status.conditions,
    ).not.toContainEqual(expect.objectContaining({ status: 'False' }));
  });
});

describe('updates', () => {
  const to134 = { kubernetes: { version: '1.34.7' } };
  const bound = (credentialsBindingName: string) => ({
    secretBindingName: null,
    credentialsBindingName,
  });

  it.each([
    [
      '1.34 with a SecretBinding',
      'intranet',
      { spec: to134 },
      'secretBindingName field is no longer supported',
    ],
    [
      'a binding for another Secret',
      'intranet',
      { spec: bound('core-aws') },
      'not allowed to change the referenced Secret',
    ],
    [
      'high availability in hibernation',
      'workshop',
      {
        spec: {
          controlPlane: {
            highAvailability: { failureTolerance: { type: 'node' } },
          },
        },
      },
      'cannot be scaled up to HA',
    ],
    [
      'a rotation in hibernation',
      'workshop',
      operation('rotate-credentials-start'),
      'not permitted when shoot is hibernated',
    ],
  ])('refuse %s', async (_, name, patch, message) => {
    const { send } = await start({
      generation: 'v1.149',
      existingShoots: true,
    });
    expect((await send('PATCH', `/${name}`, patch)).body.message).toContain(
      message,
    );
  });

  it('clear cloudProfileName at 1.34, and need the addons gone for 1.35', async () => {
    const { send } = await start({
      generation: 'v1.149',
      existingShoots: true,
    });
    const { spec } = (
      await send('PATCH', '/intranet', {
        spec: { ...to134, ...bound('my-openstack-secret') },
      })
    ).body;
    expect([spec.cloudProfileName, spec.cloudProfile.name]).toEqual([
      undefined,
      'openstack',
    ]);
    const kubernetes = { version: '1.35.4' };
    expect(
      (await send('PATCH', '/intranet', { spec: { kubernetes } })).code,
    ).toBe(422);
    expect(
      (await send('PATCH', '/intranet', { spec: { kubernetes, addons: null } }))
        .code,
    ).toBe(200);
  });

  it('that are confined to the window raise the generation only for hibernation', async () => {
    const { send } = await start();
    await send(
      'POST',
      '',
      aShoot({ 'spec.maintenance.confineSpecUpdateRollout': true }),
    );
    const generationAfter = async (spec: object) =>
      (await send('PATCH', '/web', { spec })).body.metadata.generation;
    expect(await generationAfter({ purpose: 'testing' })).toBe(1);
    expect(await generationAfter({ hibernation: { enabled: true } })).toBe(2);
  });

  it('move a field to the manager that wrote it last', async () => {
    const { send } = await start();
    await send(
      'POST',
      '?fieldManager=first',
      aShoot({ 'spec.purpose': 'testing' }),
    );
    const [first, second] = (
      await send('PATCH', '/web?fieldManager=second', {
        spec: { purpose: 'production' },
      })
    ).body.metadata.managedFields;
    expect(Object.keys(first.fieldsV1['f:spec'])).toContain('f:region');
    expect(Object.keys(first.fieldsV1['f:spec'])).not.toContain('f:purpose');
    expect([second.manager, second.fieldsV1]).toEqual([
      'second',
      { 'f:spec': { 'f:purpose': {} } },
    ]);
  });
});

it('dual approval needs a second member to delete', async () => {
  const { garden, send } = await start({ dualApproval: true });
  const confirmed = annotated({
    'confirmation.gardener.cloud/deletion': 'true',
  });
  const colleague = clientFor(garden.kubeconfig('colleague'));
  expect(
    (await send('GET', `${core}/projects/ma-24`)).body.spec
      .dualApprovalForDeletion,
  ).toMatchObject([{ resource: 'shoots' }]);
  await send('POST', '', aShoot());
  await send('PATCH', '/web', confirmed);
  await colleague.send('PATCH', '/web', confirmed);
  expect((await send('DELETE', '/web')).body.message).toContain(
    'another subject',
  );
  expect((await colleague.send('DELETE', '/web')).code).toBe(200);
});

it('a garden moves to another port only while its own is taken', async () => {
  const dataDir = mkdtempSync(join(tmpdir(), 'garden-'));
  const urlOfNextStart = async () => {
    const { garden } = await start({ dataDir });
    await garden.stop();
    return garden.url;
  };
  const first = await urlOfNextStart();
  expect(await urlOfNextStart()).toBe(first);
  const squatter = createServer().listen(
    Number(new URL(first).port),
    '127.0.0.1',
  );
  await once(squatter, 'listening');
  const moved = await urlOfNextStart();
  squatter.close();
  rmSync(dataDir, { recursive: true });
  expect(moved).not.toBe(first);
});
