import { mockServices } from '@backstage/backend-test-utils';
import { AuthorizeResult } from '@backstage/plugin-permission-common';
import { catalogServiceMock } from '@backstage/plugin-catalog-node/testUtils';
import { campaignLimits } from '@slipway/plugin-cluster-common';
import { range } from 'lodash';
import { databases, openDatabase } from '../../__testUtils__/databases';
import { statusColumns } from '../../inventory/clusterRow';
import { Inventory } from '../../inventory/Inventory';
import { Grants } from '../../permissions/Grants';
import { gardenerProvider } from '../../providers/gardener';
import { amendShoot } from '../../providers/gardener/amend';
import { chooseMembers } from './chooseMembers';

const everything = new Grants(
  { read: { result: AuthorizeResult.ALLOW } },
  undefined as any,
);
const eastAlone: any = {
  narrow: (_, rows) => rows.where({ target: 'east' }),
};

const gardener = {
  provider: gardenerProvider,
  connection: { amend: amendShoot },
};
const all = [
  { name: 'east', ...gardener },
  { name: 'west', ...gardener },
  { name: 'many', ...gardener },
  { name: 'frozen', ...gardener, readOnly: true },
  {
    name: 'metal',
    provider: { declaration: { id: 'metal', title: 'Metal' } },
    connection: {},
  },
];
const find = (name: string) => all.find(each => each.name === name);
const targets: any = { all, find, get: find };

function row(ref: string, { version = '1.32.1', metadata, ...rest }: any = {}) {
  const [target, name] = ref.split('/');
  return {
    target,
    name,
    provider: 'gardener',
    owner: 'group:default/platform',
    environment: 'development',
    spec: JSON.stringify({ metadata, spec: { kubernetes: { version } } }),
    ...statusColumns({ phase: 'ready', health: 'healthy', version } as any),
    ...rest,
  };
}
const managed = (ref: string, rest = {}) =>
  row(ref, { cluster_id: ref, owner: 'group:default/team-a', ...rest });
const team = (value: string) => ({ metadata: { labels: { team: value } } });

const fleet = [
  row('east/blog', { metadata: { annotations: { team: ' B ' } } }),
  row('east/shop', { ...team('a'), spec_environment: 'production' }),
  row('west/shop', team('aa')),
  row('west/wiki'),
  row('frozen/ice', team('a')),
  row('metal/rack'),
  managed('east/old', team('b')),
  managed('east/new', { version: '1.34.0' }),
  managed('metal/tin'),
  managed('gone/lost'),
];

describe.each(databases.eachSupportedId())('members on %s', databaseId => {
  let knex;
  let deps: any;

  beforeAll(async () => {
    knex = await databases.init(databaseId);
    const entities = ['team-a', 'Team-B', 'platform'].map(name => ({
      apiVersion: 'backstage.io/v1alpha1',
      kind: 'Group',
      metadata: { name },
    }));
    deps = {
      targets,
      inventory: new Inventory(await openDatabase(knex), targets, {} as any),
      auth: mockServices.auth(),
      catalog: catalogServiceMock({ entities }),
    };
    await knex('clusters').insert(fleet);
  });

  afterEach(() => knex('clusters').where({ target: 'many' }).delete());

  /** Each member as its name and its intent's substance, or its state and message. */
  async function choose(change: any, filter = {}, grants = everything) {
    const members = await chooseMembers({ filter, change }, grants, deps);
    return members.map(({ target, name, intent, state, message }: any) => [
      `${target}/${name}`,
      intent
        ? (intent.patch ?? [intent.owner, intent.environment].join(' ').trim())
        : `${state}: ${message}`,
    ]);
  }
  const fromFile = (lines: string[], filter?, grants?) =>
    choose(
      {
        kind: 'adopt',
        owners: { from: 'csv', text: `name,owner,env\n${lines.join('\n')}` },
      },
      filter,
      grants,
    );
  const like = expect.stringMatching;
  const upgrade = { kind: 'upgrade', version: '1.33' };

  it('gives each cluster a patch, or the reason for none', async () => {
    expect(Object.fromEntries(await choose(upgrade))).toMatchObject({
      'east/old': { spec: { kubernetes: { version: '1.33' } } },
      'east/new': 'unchanged: It has Kubernetes 1.34.0 already.',
      'east/shop': like(/^excluded.*Adopt it first/),
      'frozen/ice': like(/^excluded.*read-only/),
      'gone/lost': like(/^excluded.*no longer in the config/),
      'metal/tin': like(/^excluded.*cannot upgrade Kubernetes on Metal/),
    });
  });

  it('gives a patch to the clusters of one provider', async () => {
    const change = { kind: 'patch', patch: { a: 1 } };
    expect(await choose(change, { managed: true }, eastAlone)).toEqual([
      ['east/new', { a: 1 }],
      ['east/old', { a: 1 }],
    ]);
    await expect(choose(change)).rejects.toThrow('several: gardener, metal');
  });

  it.each([
    [{ kind: 'upgrade', version: 'latest' }, {}, 'Give a minor'],
    [{ kind: 'image', name: 'a', version: 'new' }, {}, 'by its number'],
    [{ kind: 'patch', patch: {} }, {}, 'The patch is empty'],
    [upgrade, { q: 'nothing' }, 'No cluster matches'],
  ])('refuses %j for %j', async (change, filter, cause) => {
    await expect(choose(change, filter)).rejects.toThrow(cause);
  });

  it('takes every cluster once, up to the limit', async () => {
    const names = range(500).map(n => `many/m${1000 + n}`);
    await knex.batchInsert(
      'clusters',
      names.map(ref => managed(ref)),
      50,
    );
    const chosen = async () =>
      (await choose(upgrade, { target: 'many' })).map(([ref]) => ref);

    const limit = jest.replaceProperty(campaignLimits as any, 'members', 500);
    try {
      expect(await chosen()).toEqual(names);
      limit.replaceValue(499);
      await expect(chosen()).rejects.toThrow('matches 500 clusters');
    } finally {
      limit.restore();
    }
  });

  it('takes owners from a label or annotation', async () => {
    const owners = { from: 'label', label: 'team', prefix: 'team-' };
    const change = { kind: 'adopt', owners, environment: 'staging' };
    expect(Object.fromEntries(await choose(change))).toMatchObject({
      'east/blog': 'group:default/team-b staging',
      'east/shop': 'group:default/team-a production',
      'west/shop': like(/no group .*team-aa. The nearest is .*team-a\.$/),
      'west/wiki': 'excluded: It has no label or annotation team.',
      'frozen/ice': like(/^excluded.*read-only/),
      'metal/rack': like(/^excluded.*reads no labels/),
      'east/old': like(/^excluded.*another owner/),
      'east/new': like(/^unchanged/),
    });

    const withFallback = { ...owners, fallback: 'platform' };
    expect(
      Object.fromEntries(await choose({ kind: 'adopt', owners: withFallback })),
    ).toMatchObject({
      'west/wiki': 'group:default/platform',
      'metal/rack': 'group:default/platform',
      'west/shop': like(/^excluded/),
      'east/new': like(/^unchanged/),
    });
  });

  it('answers each row of a file, in its order', async () => {
    expect(
      await fromFile([
        'wiki,Team-B,prod',
        'west/wiki,group:default/team-b,production',
        'blog,team-a',
        'east/blog,team-b',
        'shop,team-a',
        'east/shop,Team A',
        'constructor,team-a',
        'west/shop,user:default/a',
      ]),
    ).toEqual([
      ['west/wiki', 'group:default/team-b production'],
      ['west/wiki', 'excluded: It repeats line 2.'],
      ['east/blog', like(/Lines 4 and 5 .* two owners/)],
      ['east/blog', like(/Lines 4 and 5 .* two owners/)],
      ['/shop', like(/Several targets .*: east, west/)],
      ['east/shop', like(/"Team A" is not the name of a group/)],
      ['/constructor', 'excluded: There is no cluster "constructor".'],
      ['west/shop', like(/is not the name of a group/)],
    ]);
  });

  it('says what an earlier run of the file did, whatever the filter', async () => {
    expect(
      await fromFile(
        ['old,team-a,prod', 'new,team-b', 'shop,team-a', 'wiki,team-a'],
        { managed: false, target: 'east' },
      ),
    ).toEqual([
      ['east/old', like(/^unchanged.*already. It stays in development/)],
      ['east/new', like(/^excluded.*another owner/)],
      ['east/shop', 'group:default/team-a production'],
      ['west/wiki', like(/^excluded.*does not match the campaign's filter/)],
    ]);
  });

  it('gives away no cluster that the caller may not read', async () => {
    expect(
      await fromFile(['shop,team-a', 'west/wiki,team-a'], {}, eastAlone),
    ).toEqual([
      ['east/shop', 'group:default/team-a production'],
      ['west/wiki', 'excluded: There is no cluster "west/wiki".'],
    ]);
  });
});
