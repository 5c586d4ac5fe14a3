import { mockServices } from '@backstage/backend-test-utils';
import { mapValues } from 'lodash';
import { generateKeySync, type KeyObject, randomUUID } from 'node:crypto';
import { databases, openDatabase } from '../__testUtils__/databases';
import { eventually } from '../__testUtils__/eventually';
import { newEncryptionKey, testKeys } from '../__testUtils__/keys';
import { ask, order, startWorld } from '../__testUtils__/startWorld';
import { gardenerProvider } from '../providers/gardener';
import type { Step } from '../providers/provider';
import { SecretKeeper } from './SecretKeeper';

const newKey = () => generateKeySync('aes', { length: 256 });
const [older, newer] = [newKey(), newKey()];
const { signal } = new AbortController();

/** Runs the given code before each of Gardener's steps, which keep no secrets of their own. */
function beforeEachStep(before: Step) {
  const { connect } = gardenerProvider;
  jest.spyOn(gardenerProvider, 'connect').mockImplementation((...args) => {
    const connection = connect(...args);
    const steps = mapValues(connection.steps, (step): Step => async context => {
      await before(context);
      return step(context);
    });
    return { ...connection, steps };
  });
}

afterEach(() => jest.restoreAllMocks());

describe.each(databases.eachSupportedId())('secrets on %s', databaseId => {
  async function startDatabase() {
    const knex = await databases.init(databaseId);
    const database = await openDatabase(knex);
    for (const name of ['one', 'two']) {
      await knex('clusters').insert({
        target: 'garden',
        name,
        cluster_id: name,
        provider: 'gardener',
        owner: 'group:default/team-a',
        environment: 'development',
        spec: '{}',
        status: '{}',
        phase: 'ready',
        health: 'healthy',
      });
    }
    async function replicaWith(...encryption: KeyObject[]) {
      const logger = mockServices.logger.mock();
      const keeper = await SecretKeeper.open({
        database,
        keys: { encryption },
        timing: { leaseMs: 60_000 },
        logger,
      });
      return {
        of: (clusterId: string) => keeper.store.of(clusterId),
        sweep: () => keeper.sweep(signal),
        said: () =>
          [...logger.info.mock.calls, ...logger.error.mock.calls].map(
            ([message]) => message,
          ),
      };
    }
    const letKeysLapse = () => knex('keys_in_use').update({ used_until: 0 });
    return { knex, replicaWith, letKeysLapse };
  }

  it('are kept by cluster and name, and open in no other row', async () => {
    const { knex, replicaWith } = await startDatabase();
    const replica = await replicaWith(older);
    const [one, two] = [replica.of('one'), replica.of('two')];
    await one.set('state', 'first');
    await one.set('state', 'marked-value');
    expect(await one.get('state')).toBe('marked-value');
    expect(await two.get('state')).toBeUndefined();

    const generated = await Promise.all(
      [1, 2, 3, 4].map(() => one.ensure('password', randomUUID)),
    );
    expect(new Set(generated)).toEqual(new Set([await one.get('password')]));

    const row = await knex('secrets').where({ name: 'state' }).first();
    expect(atob(row.sealed)).not.toContain('marked-value');
    await knex('secrets').insert([
      { ...row, cluster_id: 'two' },
      { ...row, name: 'copy' },
    ]);
    await expect(two.get('state')).rejects.toThrow('does not open');
    await expect(one.get('copy')).rejects.toThrow('does not open');
  });

  it('are replaced only by one who knows their value', async () => {
    const { replicaWith } = await startDatabase();
    const one = (await replicaWith(older)).of('one');
    expect([
      await one.replace('state', 'removed', 'late'),
      await one.replace('state', undefined, 'first'),
      await one.replace('state', undefined, 'late'),
      await one.replace('state', 'first', 'second'),
      await one.replace('state', 'first', 'second'),
      await one.replace('state', 'first', 'late'),
    ]).toEqual([false, true, false, true, true, false]);

    const rivals = ['a', 'b', 'c'];
    const won = await Promise.all(
      rivals.map(value => one.replace('state', 'second', value)),
    );
    expect(rivals.filter((_, at) => won[at])).toEqual([await one.get('state')]);
  });

  it('move to a new key only once every replica has it first', async () => {
    const { replicaWith, letKeysLapse } = await startDatabase();
    const behind = await replicaWith(older);
    await behind.of('one').set('state', 'before');
    await expect(replicaWith(newer)).rejects.toThrow(
      /cluster.keys.encryption: secrets in the database need the key \w{16},/,
    );

    const ahead = await replicaWith(newer, older);
    await ahead.sweep();
    expect(await behind.of('one').get('state')).toBe('before');
    expect(ahead.said()).toEqual([expect.stringMatching('once every replica')]);
    await behind.of('two').set('state', 'during');

    await letKeysLapse();
    await ahead.sweep();
    await ahead.sweep();
    expect(ahead.said().slice(1)).toEqual([
      expect.stringMatching(/encryption\[1\].*It can be dropped/),
    ]);
    const after = await replicaWith(newer);
    expect(await after.of('one').get('state')).toBe('before');
    expect(await after.of('two').get('state')).toBe('during');
  });

  it('move past a damaged row, whose key is not called spare', async () => {
    const { knex, replicaWith, letKeysLapse } = await startDatabase();
    const before = await replicaWith(older);
    await before.of('one').set('state', 'damaged');
    await before.of('two').set('state', 'sound');
    await knex('secrets').where({ cluster_id: 'one' }).update({ sealed: '' });
    await letKeysLapse();

    const replica = await replicaWith(newer, older);
    await replica.sweep();
    expect(replica.said()).toEqual([
      expect.stringMatching('one/state does not open'),
    ]);
    await knex('secrets').where({ cluster_id: 'one' }).delete();
    expect(await (await replicaWith(newer)).of('two').get('state')).toBe(
      'sound',
    );
  });

  it('outlast a failed create, a restart and a retry, and go with their cluster', async () => {
    const seen: string[] = [];
    let broken = true;
    beforeEachStep(async ({ secrets }) => {
      seen.push(await secrets.ensure('password', randomUUID));
      if (broken) {
        throw new Error('The step broke.');
      }
    });
    const world = await startWorld(databaseId, {
      cluster: { timing: { lease: '1s' } },
    });
    const keysOf = (...encryption: string[]) => ({
      keys: { ...testKeys, encryption },
      timing: { lease: '1s' },
    });
    const untilNoneIsLeft = () =>
      eventually(async () => expect(await world.knex('secrets')).toEqual([]));
    const failedCreate = async (name: string) => {
      const request = await world.reaches(
        await world.approved(order({ name })),
        'running',
      );
      await world.runStep(request.id, request.plan.steps[0].id);
      return world.reaches(request.id, 'failed');
    };

    const { id } = await failedCreate('shop');
    const key = newEncryptionKey();
    await expect(world.addReplica(keysOf(key))).rejects.toThrow(
      'secrets in the database need the key',
    );
    await world.restart(keysOf(key, ...testKeys.encryption));
    broken = false;
    await world.as('developer').retry(id);
    await world.runSteps(id);
    await world.reaches(id, 'succeeded');
    await eventually(async () =>
      expect(world.replica.logger.info).toHaveBeenCalledWith(
        expect.stringMatching('It can be dropped'),
      ),
    );
    await world.restart(keysOf(key));
    await world.carryOut(ask('delete'));
    expect(seen.length).toBeGreaterThan(3);
    expect(new Set(seen).size).toBe(1);
    await untilNoneIsLeft();

    // Once a newer request has the name, the failed one cannot be retried.
    broken = true;
    await failedCreate('other');
    broken = false;
    await world.carryOut(order({ name: 'other' }));
    await eventually(async () =>
      expect(await world.knex('secrets')).toHaveLength(1),
    );
    await world.carryOut(ask('release', { name: 'other' }));
    await untilNoneIsLeft();
  });
});
