import { ConfigReader } from '@backstage/config';
import fc from 'fast-check';
import { merge } from 'lodash';
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parse } from 'yaml';
import { testKeys } from '../__testUtils__/keys';
import { readSettings } from '../config/readSettings';
import { casesOf } from './casesOf';
import { whyNeverAutomatic } from './neverAutomatic';
import { Policy } from './Policy';

const platform = 'group:default/platform';
const security = 'group:default/security';
const oneVote = { groups: [platform], votes: 1 };

function policyOf(policy: object) {
  const cluster = { approvers: [platform], keys: testKeys, policy };
  return new Policy(readSettings(new ConfigReader({ cluster }), []));
}

function caseOf(overrides: object = {}) {
  return merge(
    {
      request: {
        operation: 'create',
        action: '',
        name: 'shop',
        owner: 'group:default/team-a',
        changes: [''],
      },
      requester: {
        ref: 'user:default/developer',
        groups: ['group:default/team-a'],
      },
      target: { name: 'garden', provider: 'gardener', sandbox: false },
      spec: { spec: { region: 'north', workers: [{ maximum: 3 }] } },
      environment: 'development',
      size: { nodes: { min: 1, max: 3 } },
      cost: { known: false, reason: 'No prices.' },
      disruption: 'none',
      now: new Date('2030-01-01'),
    },
    overrides,
  );
}

function decide(rules: object, question: object = {}) {
  return policyOf(rules).decide({
    cases: [caseOf()],
    neverAutomatic: [],
    covered: false,
    ...question,
  });
}

const always = (effect: string, rest = {}) => ({
  when: 'true',
  effect,
  ...rest,
});
const failing = (effect: string, rest = {}) => ({
  when: 'cost.monthly.max < 100',
  effect,
  ...rest,
});

describe('a decision', () => {
  it.each([
    {
      name: 'is one platform vote with no rules',
      rules: {},
      outcome: 'review',
      reviews: [oneVote],
    },
    {
      name: 'is one platform vote with no match',
      rules: { a: { when: false, effect: 'approve' } },
      outcome: 'review',
      reviews: [oneVote],
    },
    {
      name: 'is not changed by a warning',
      rules: { a: always('warn') },
      outcome: 'review',
      reviews: [oneVote],
    },
    {
      name: 'is automatic by an approving rule',
      rules: { a: always('approve'), b: always('warn') },
      outcome: 'automatic',
      reviews: [],
    },
    {
      name: 'is a denial whatever else matches',
      rules: {
        a: always('approve'),
        b: always('deny'),
        c: always('review'),
        d: failing('warn'),
      },
      outcome: 'denied',
      reviews: [],
    },
    {
      name: 'puts a review before an approval',
      rules: {
        a: always('approve'),
        b: always('review', { groups: ['security'] }),
      },
      outcome: 'review',
      reviews: [{ groups: [security], votes: 1, rule: 'b' }],
    },
    {
      name: 'asks for every matching review',
      rules: {
        a: always('review', { votes: '2' }),
        b: always('review', { groups: ['Security'] }),
      },
      outcome: 'review',
      reviews: [
        { groups: [platform], votes: 2, rule: 'a' },
        { groups: [security], votes: 1, rule: 'b' },
      ],
    },
    {
      name: 'leaves out a review that another includes',
      rules: {
        a: always('review', { groups: ['platform', 'security'] }),
        b: always('review', { votes: 2 }),
        c: always('review', { votes: 2 }),
      },
      outcome: 'review',
      reviews: [{ groups: [platform], votes: 2, rule: 'b' }],
    },
    ...['deny', 'warn', 'approve'].map(effect => ({
      name: `goes to review when a rule to ${effect} fails`,
      rules: { a: always('approve'), b: failing(effect) },
      outcome: 'review',
      reviews: [{ ...oneVote, rule: 'b' }],
    })),
    {
      name: 'asks for the review of a rule that fails, and for the platform too',
      rules: { a: failing('review', { groups: ['security'], votes: 2 }) },
      outcome: 'review',
      reviews: [
        { groups: [security], votes: 2, rule: 'a' },
        { ...oneVote, rule: 'a' },
      ],
    },
    {
      name: 'goes to review when a rule gives no yes or no',
      rules: { a: { when: 'spec.spec.region', effect: 'approve' } },
      outcome: 'review',
      reviews: [{ ...oneVote, rule: 'a' }],
    },
    {
      name: 'is never automatic where a person is needed',
      rules: { a: always('approve') },
      question: { neverAutomatic: ['It adopts a cluster.'] },
      outcome: 'review',
      reviews: [oneVote],
    },
    {
      name: 'adds the receiver of a hand-over',
      rules: {},
      question: { receiver: security },
      outcome: 'review',
      reviews: [oneVote, { groups: [security], votes: 1 }],
    },
    {
      name: 'asks no more votes for what an earlier approval covers',
      rules: { a: always('review'), b: failing('warn') },
      question: { covered: true },
      outcome: 'automatic',
      reviews: [],
    },
    {
      name: 'holds up what an earlier approval covers if a denial fails',
      rules: { a: failing('deny') },
      question: { covered: true },
      outcome: 'denied',
      reviews: [],
    },
    {
      name: 'denies even what an earlier approval covers',
      rules: { a: always('deny') },
      question: { covered: true },
      outcome: 'denied',
      reviews: [],
    },
  ])('$name', ({ rules, question, outcome, reviews }) => {
    const ruling = decide(rules, question);
    expect([ruling.decision.outcome, ruling.reviews]).toEqual([
      outcome,
      reviews,
    ]);
  });

  it('names the rules that matched or failed, and gives denials and warnings as findings', () => {
    const { decision, findings } = decide({
      frozen: always('deny', { message: 'Not before January.' }),
      dear: always('warn'),
      cheap: failing('approve'),
      other: { when: 'false', effect: 'deny' },
    });
    expect(decision.rules).toEqual([
      { name: 'frozen', effect: 'deny', message: 'Not before January.' },
      { name: 'dear', effect: 'warn' },
      { name: 'cheap', effect: 'failed', message: 'No such key: monthly.' },
    ]);
    expect(findings).toMatchObject([
      {
        severity: 'error',
        code: 'policy-denied',
        message: 'The rule "frozen" denies this: Not before January.',
      },
      { severity: 'warning', code: 'policy-warning' },
    ]);
  });

  it('has another version for other rules, and the same for the same in another order', () => {
    const versionOf = (rules: object) => decide(rules).decision.version;
    const [a, b] = [always('warn'), always('review')];
    expect(versionOf({ a, b })).toBe(versionOf({ b, a }));
    expect(versionOf({ a, b })).not.toBe(versionOf({ a }));
  });
});

describe('a condition', () => {
  it.each([
    "'group:default/team-a' in requester.groups",
    "request.owner == 'group:default/team-a' && request.action == ''",
    'size.nodes.max == 3 && size.nodes.max < 3.5 && size(request.changes) == 1',
    'spec.spec.workers.all(pool, pool.maximum * 2 == 6)',
    "spec.?spec.?purpose.orValue('none') == 'none'",
    '!has(request.expiresAt) && !has(size.cpus) && !cost.known',
    '!(cost.known && cost.monthly.max > 100)',
    "now < timestamp('2031-01-01T00:00:00Z')",
    "environment in ['development', 'staging'] &&\r\n  disruption != 'destructive' // so far",
  ])('holds: %s', when => {
    expect(decide({ a: { when, effect: 'approve' } }).decision.outcome).toBe(
      'automatic',
    );
  });

  it.each([
    ['size.nodes.max <', /Unexpected token/],
    ['enviroment == "staging"', /Unknown variable: enviroment/],
    ['request.kind == "create"', /No such key: kind/],
    ['has(request.expires)', /There is no request.expires/],
    ['size.nodes.max', /gives a int/],
    ['environment == 3', /no such overload/],
    [
      'environment == "prod"',
      /never holds "prod". It is one of development, staging, production/,
    ],
    ['"Production" != environment', /never holds "Production"/],
    [
      '[1].all(n, request.operation in ["create", "scale"])',
      /never holds "scale"/,
    ],
    [
      '"platform" in requester.groups',
      /Write a group as "group:default\/platform"/,
    ],
  ])('stops start-up: %s', (when, cause) => {
    const compile = () => policyOf({ mine: { when, effect: 'deny' } });
    expect(compile).toThrow(/^Invalid config at cluster.policy.mine.when: /);
    expect(compile).toThrow(cause);
  });

  it.each([
    [[always('deny')], /cluster.policy: Expected rules by name/],
    [
      { a: always('allow') },
      /cluster.policy.a.effect: Expected a rule whose effect/,
    ],
    [
      { a: always('approve', { votes: 2 }) },
      /cluster.policy.a.votes: There is no such field/,
    ],
    [{ a: always('review', { votes: 0 }) }, /cluster.policy.a.votes/],
    [{ a: { effect: 'deny' } }, /cluster.policy.a.when: Expected a condition/],
  ])('is refused in a rule of the wrong shape: %j', (rules, cause) => {
    expect(() => policyOf(rules)).toThrow(cause);
  });

  it('cannot be made to fail, and so to pass for a mere review, by what else a spec holds', () => {
    const policy = policyOf({
      a: { when: "spec.spec.region == 'north'", effect: 'deny' },
    });
    const key = fc.oneof(
      fc.constantFrom('constructor', '__proto__', 'get', 'then', 'toString'),
      fc.string(),
    );
    fc.assert(
      fc.property(fc.dictionary(key, fc.jsonValue({ maxDepth: 2 })), rest => {
        const spec = { ...rest, spec: { ...rest, region: 'north' } };
        const { decision } = policy.decide({
          cases: [{ ...caseOf(), spec }],
          neverAutomatic: [],
          covered: false,
        });
        expect(decision.outcome).toBe('denied');
      }),
      { seed: 4 },
    );
  });
});

describe('the stricter view of a change', () => {
  const rules = {
    development: { when: "environment == 'development'", effect: 'approve' },
    production: {
      when: "environment == 'production'",
      effect: 'review',
      votes: 2,
    },
    destructive: {
      when: "disruption == 'destructive'",
      effect: 'review',
      groups: ['security'],
    },
  };
  const twoVotes = { groups: [platform], votes: 2, rule: 'production' };
  const deletion = { groups: [security], votes: 1, rule: 'destructive' };
  const [june, july] = ['2030-06-01T00:00:00.000Z', '2030-07-01T00:00:00.000Z'];

  it.each([
    {
      name: 'holds production to its votes when it is relabelled',
      from: 'production',
      reviews: [twoVotes],
    },
    {
      name: 'holds a promotion to the votes of production',
      to: 'production',
      reviews: [twoVotes],
    },
    {
      name: 'is not automatic unless both sides are',
      from: 'staging',
      reviews: [oneVote],
    },
    {
      name: 'judges a first end date as a deletion',
      ends: june,
      reviews: [deletion],
    },
    {
      name: 'judges an earlier end date as a deletion',
      ended: july,
      ends: june,
      reviews: [deletion],
    },
    {
      name: "so judges an adoption's end date",
      operation: 'adopt',
      ends: june,
      reviews: [deletion],
    },
    {
      name: 'so judges an end date that a promotion keeps',
      to: 'production',
      ended: june,
      ends: june,
      reviews: [twoVotes, deletion],
    },
    {
      name: 'does not so judge more time',
      ended: june,
      ends: july,
      reviews: [],
    },
    {
      name: 'does not so judge an end date that stays',
      ended: june,
      ends: june,
      reviews: [],
    },
    {
      name: "does not so judge a new cluster's end date",
      operation: 'create',
      ends: june,
      reviews: [],
    },
  ])(
    '$name',
    ({
      operation = 'update',
      from = 'development',
      to = 'development',
      ended,
      ends,
      reviews,
    }) => {
      const plain = caseOf({
        environment: to,
        request: { operation, expiresAt: ends && new Date(ends) },
      });
      const cases = casesOf(plain, { environment: from, expiresAt: ended });
      expect(decide(rules, { cases }).reviews).toEqual(reviews);
    },
  );
});

it('holds a hand-over to the rules of the owner that gives it away', () => {
  const rules = {
    theirs: {
      when: "request.owner == 'group:default/payments'",
      effect: 'review',
      groups: ['security'],
    },
  };
  const cases = casesOf(caseOf(), {
    environment: 'development',
    owner: 'group:default/payments',
  });
  expect(decide(rules, { cases }).reviews).toEqual([
    oneVote,
    { groups: [security], votes: 1, rule: 'theirs' },
  ]);
});

describe('what is never automatic', () => {
  const secret = (name: string) => ({
    kind: 'secret',
    path: 'spec.binding',
    name,
  });
  const server = (name: string) => ({
    kind: 'server',
    path: 'spec.issuer',
    name,
  });

  it.each([
    { name: 'is nothing in a plain request', reasons: [] },
    {
      name: 'is nothing that the target allows',
      references: [secret('cloud'), server('ID.example')],
      reasons: [],
    },
    {
      name: 'is an adoption',
      intent: { operation: 'adopt' },
      reasons: ['adopts'],
    },
    { name: 'is a hand-over', handsOver: true, reasons: ['another group'] },
    {
      name: 'is keeping drift',
      intent: { action: 'keep-drift' },
      reasons: ['outside Slipway'],
    },
    {
      name: 'is an unchecked field',
      unmodelled: [...'abcdefg'],
      reasons: ['a, b, c, d, e and 2 more'],
    },
    {
      name: 'is another secret',
      references: [secret('id.example')],
      reasons: ['the secret id.example (spec.binding)'],
    },
    {
      name: 'is another server',
      references: [server('id.example.other')],
      reasons: ['the server id.example.other'],
    },
  ])(
    '$name',
    ({ intent, handsOver = false, unmodelled = [], references, reasons }) => {
      expect(
        whyNeverAutomatic({
          intent: { operation: 'update', ...intent },
          substance: { unmodelled, references },
          handsOver,
          allow: { secrets: ['cloud'], servers: ['id.example'] },
        }),
      ).toEqual(reasons.map(reason => expect.stringContaining(reason)));
    },
  );
});

it("works as the manual's example says", () => {
  const manual = readFileSync(
    resolve(__dirname, '../../../../docs/policy.md'),
    'utf8',
  );
  const rules = parse(/```yaml\n(.*?)```/s.exec(manual)[1]).cluster.policy;
  const cost = { known: true, change: { min: 0, max: 10 } };
  const matched = (overrides: object) =>
    decide(rules, {
      cases: [caseOf({ cost, ...overrides })],
    }).decision.rules.map(({ name, effect }) => `${name}: ${effect}`);

  expect(matched({})).toEqual([]);
  expect(matched({ request: { expiresAt: new Date('2030-01-10') } })).toEqual([
    'short-lived: approve',
  ]);
  expect(
    matched({
      environment: 'production',
      disruption: 'rolling',
      now: new Date('2030-12-20'),
      cost: { known: true, change: { min: 0, max: 2000 } },
      spec: { spec: { provider: { workers: [{ zones: ['a'] }] } } },
    }),
  ).toEqual([
    'production: review',
    'expensive: review',
    'one-zone: warn',
    'freeze: deny',
  ]);
});
