import { mockServices } from '@backstage/backend-test-utils';
import type { Intent } from '@slipway/plugin-cluster-common';
import { countBy, omitBy } from 'lodash';
import { databases, openDatabase } from '../__testUtils__/databases';
import { testKeys } from '../__testUtils__/keys';
import { readSettings } from '../config/readSettings';
import { KubernetesClient } from '../connectors/kubernetes';
import { Accountant } from '../costs/Accountant';
import { HoldingReader } from '../costs/HoldingReader';
import { statusColumns } from '../inventory/clusterRow';
import { Policy } from '../policy/Policy';
import { gardenerProvider } from '../providers/gardener';
import { startTarget } from '../providers/gardener/__testUtils__/sandbox';
import { listClusters } from '../providers/shared/__testUtils__/drive';
import { Targets } from '../targets/Targets';
import { Planner } from './Planner';

const owner = 'group:default/team-a';
const caller = { user: 'user:default/a', groups: [], approver: true };

let target: Awaited<ReturnType<typeof startTarget>>;

afterEach(() => target.stop());

it('plans a batch as it plans each alone, and reads once what they share', async () => {
  target = await startTarget({ generation: 'v1.107', existingShoots: true });
  const knex = await databases.init(databases.eachSupportedId()[0][0]);
  const cluster = {
    keys: testKeys,
    approvers: ['platform'],
    budgets: [{ clusters: 100 }],
    targets: { garden: { provider: 'gardener', ...target.config } },
  };
  const settings = readSettings(
    mockServices.rootConfig({ data: { cluster } }),
    [gardenerProvider],
  );
  const directory = {
    groupExists: jest.fn(async () => true),
    membersOf: jest.fn(async () => ['user:default/b']),
    dependentsOf: jest.fn(),
  };
  const core = {
    ...settings,
    database: await openDatabase(knex),
    targets: new Targets(settings.targets, () => undefined as any),
  };
  const holdings = new HoldingReader(core);
  const planner = new Planner({
    ...core,
    directory,
    accountant: new Accountant({ ...core, holdings }),
    policy: new Policy(settings),
  });

  const intents: Intent[] = [];
  for (const [index, seen] of (
    await listClusters(target.connection)
  ).entries()) {
    const ref = { target: 'garden', name: seen.name };
    const isManaged = index % 3 > 0;
    await knex('clusters').insert({
      ...ref,
      ...statusColumns(seen.status),
      provider: 'gardener',
      owner,
      environment: 'development',
      spec: JSON.stringify(seen.spec),
      external_id: seen.externalId,
      cluster_id: isManaged ? seen.name : null,
    });
    const patch = { spec: { kubernetes: { version: '1.31' } } };
    intents.push(
      isManaged
        ? { operation: 'update', ...ref, patch }
        : { operation: 'adopt', ...ref, owner },
    );
  }
  const planAll = (by: Planner) =>
    Promise.all(intents.map(intent => by.plan(intent, caller)));
  const alone = await planAll(planner);
  expect(alone.flatMap(({ changes }) => changes)).toContainEqual(
    expect.objectContaining({ before: '1.30.8', after: '1.31.4' }),
  );

  jest.clearAllMocks();
  const get = jest.spyOn(KubernetesClient.prototype, 'get');
  const list = jest.spyOn(KubernetesClient.prototype, 'list');
  const ofOwner = jest.spyOn(holdings, 'ofOwner');
  expect(await planAll(planner.forBatch())).toEqual(alone);

  const reads = () =>
    countBy(
      [...get.mock.calls, ...list.mock.calls].filter(
        ([{ plural }]) => plural !== 'shoots',
      ),
      ([{ plural }, name]) => `${plural} ${name ?? ''}`.trim(),
    );
  expect(reads()).toMatchObject({
    'cloudprofiles pluscloudopen-hire': 1,
    'secretbindings my-openstack-secret': 1,
    credentialsbindings: 1,
  });
  expect(omitBy(reads(), count => count === 1)).toEqual({});
  expect(ofOwner).toHaveBeenCalledTimes(1);
  expect(directory.groupExists).toHaveBeenCalledTimes(1);
  expect(directory.membersOf).toHaveBeenCalledTimes(1);

  await planAll(planner.forBatch());
  expect(reads()['cloudprofiles pluscloudopen-hire']).toBe(2);
});
