import { ConfigReader } from '@backstage/config';
import { attempt } from 'lodash';
import { generateKeyPairSync } from 'node:crypto';
import { z } from 'zod';
import {
  newEncryptionKey,
  newSigningKey,
  testKeys,
} from '../__testUtils__/keys';
import { memoryRecords } from '../providers/shared/__testUtils__/memoryRecords';
import { Targets } from '../targets/Targets';
import { readSettings } from './readSettings';

const provider: any = {
  declaration: { id: 'example' },
  configSchema: z.strictObject({ url: z.string() }),
  connect: ({ url }) => ({ place: new URL(url).host }),
};
const target = { provider: 'example', url: 'https://one.example' };

function read(cluster) {
  return readSettings(
    new ConfigReader({
      cluster: { approvers: ['platform'], keys: testKeys, ...cluster },
    }),
    [provider],
  );
}

describe('readSettings', () => {
  it('fills in the defaults, and takes a flag from an environment variable', () => {
    expect(
      read({
        targets: { one: { ...target, readOnly: 'true' } },
        timing: { lease: { seconds: 5 }, poll: '200ms' },
      }),
    ).toEqual({
      approvers: ['group:default/platform'],
      policy: {},
      budgets: [],
      templates: { replaced: [], onSuccess: {} },
      currency: 'EUR',
      keys: { encryption: [expect.anything()], signing: [expect.anything()] },
      maxRuns: 8,
      maxRunsPerTarget: 8,
      maxPlansPerMinute: 300,
      targets: [
        {
          name: 'one',
          title: 'one',
          provider,
          owner: 'group:default/platform',
          readOnly: true,
          sandbox: false,
          allow: { secrets: [], servers: [] },
          providerConfig: { url: target.url },
        },
      ],
      timing: {
        leaseMs: 5000,
        pollMs: 200,
        convergeMs: 7_200_000,
        noticeMs: 259_200_000,
        answerMs: 604_800_000,
        checkpointMs: 60_000,
      },
    });
  });

  it('reads rules, budgets and prices as people write them', () => {
    expect(
      read({
        emergencyGroup: 'On-Call',
        maxRuns: '3',
        policy: { all: { when: true, effect: 'review', groups: ['Security'] } },
        budgets: [{ owner: 'Team-A', clusters: 2 }],
        targets: {
          one: {
            ...target,
            environment: 'production',
            network: ' Office ',
            allow: { servers: ['Login.Example'] },
            prices: { controlPlane: 0.1, machines: { small: 0.05 } },
          },
        },
      }),
    ).toMatchObject({
      emergencyGroup: 'group:default/on-call',
      maxRuns: 3,
      policy: {
        all: { when: 'true', votes: 1, groups: ['group:default/security'] },
      },
      budgets: [{ owner: 'group:default/team-a', clusters: 2 }],
      targets: [
        {
          environment: 'production',
          network: 'office',
          allow: { secrets: [], servers: ['login.example'] },
          prices: { controlPlane: 0.1 },
        },
      ],
    });
  });

  it.each([
    ['cluster.approvers', { approvers: undefined }],
    ['cluster.approvers', { approvers: [] }],
    ['cluster.approvers[0]', { approvers: ['user:default/platform-1'] }],
    ['cluster.target', { target: {} }],
    ['cluster.targets.My_Project', { targets: { My_Project: target } }],
    [
      'cluster.targets.my-project.provider',
      { targets: { 'my-project': { provider: 'other' } } },
    ],
    [
      'cluster.targets.my-project.url',
      { targets: { 'my-project': { provider: 'example' } } },
    ],
    [
      'cluster.targets.one.readonly',
      { targets: { one: { ...target, readonly: true } } },
    ],
    [
      'cluster.targets.one.readOnly',
      { targets: { one: { ...target, readOnly: 'perhaps' } } },
    ],
    [
      'cluster.targets.one',
      { targets: { one: { ...target, url: 'not a url' } } },
    ],
    ['cluster.targets.two', { targets: { one: target, two: target } }],
    ['cluster.emergencyGroup', { emergencyGroup: 'user:default/platform-1' }],
    ['cluster.policy', { policy: [{ when: true, effect: 'deny' }] }],
    [
      'cluster.policy.all.effect',
      { policy: { all: { when: true, effect: 'allow' } } },
    ],
    [
      'cluster.policy.all.votes',
      { policy: { all: { when: true, effect: 'review', votes: 0 } } },
    ],
    [
      'cluster.policy.all.votes',
      { policy: { all: { when: true, effect: 'approve', votes: 2 } } },
    ],
    ['cluster.budgets[0].cpus', { budgets: [{ owner: 'team-a', cpus: -1 }] }],
    ['cluster.currency', { currency: 'euros' }],
    ['cluster.maxRuns', { maxRuns: 0 }],
    ['cluster.maxRunsPerTarget', { maxRunsPerTarget: 0 }],
    ['cluster.maxPlansPerMinute', { maxPlansPerMinute: 0 }],
    [
      'cluster.targets.one.environment',
      { targets: { one: { ...target, environment: 'live' } } },
    ],
    [
      'cluster.targets.one.allow.secret',
      { targets: { one: { ...target, allow: { secret: [] } } } },
    ],
    [
      'cluster.targets.one.prices.controlPlane',
      { targets: { one: { ...target, prices: { machines: {} } } } },
    ],
    ['cluster.timing.answer', { timing: { answer: 'never' } }],
    ['cluster.timing.checkpoint', { timing: { checkpoint: { seconds: 0 } } }],
    ['cluster.timing.lease', { timing: { lease: 'soon' } }],
    ['cluster.timing.poll', { timing: { poll: { seconds: 0 } } }],
    ['cluster.timing.leases', { timing: { leases: '1s' } }],
  ])('names %s for %j', (path, cluster) => {
    expect(() => new Targets(read(cluster).targets, memoryRecords)).toThrow(
      path,
    );
  });
});

describe('the keys', () => {
  const key = newEncryptionKey();
  const pem = newSigningKey();
  const ecdsaPem = generateKeyPairSync('ec', { namedCurve: 'P-256' })
    .privateKey.export({ type: 'pkcs8', format: 'pem' })
    .toString();

  it.each([
    [
      'no keys',
      undefined,
      /keys.encryption: .*openssl rand.*keys.signing: .*openssl genpkey/,
    ],
    [
      'no encryption key',
      { signing: [pem] },
      /keys.encryption: Expected a list/,
    ],
    ['no signing key', { encryption: [key] }, /keys.signing: Expected a list/],
    [
      'an empty list',
      { encryption: [], signing: [pem] },
      /keys.encryption: Expected a list/,
    ],
    ['a key in place of the lists', key, /keys: Expected the two lists/],
    [
      'a key in place of a list',
      { encryption: key, signing: pem },
      /keys.encryption: Expected a list/,
    ],
    [
      "a key as a field's name",
      { ...testKeys, [key]: true },
      /keys: Expected the two lists/,
    ],
    [
      'a key that is cut short',
      { encryption: [key, key.slice(0, 40)], signing: [pem] },
      /keys.encryption\[1\]: Expected 32 bytes/,
    ],
    [
      'the two kinds swapped',
      { encryption: [pem], signing: [key] },
      /32 bytes.*Ed25519/,
    ],
    [
      'a signing key of another kind',
      { encryption: [key], signing: [ecdsaPem] },
      /keys.signing\[0\]: Expected an Ed25519/,
    ],
  ])('stop start-up for %s, and are not echoed', (_, keys, expected) => {
    const { message } = attempt(() => read({ keys })) as Error;
    expect(message).toMatch(expected);
    expect(message).not.toMatch(/[\w+/]{20}/);
  });

  it('are the same when saved with CRLF or a BOM', () => {
    const clean = read({ keys: { encryption: [key], signing: [pem] } }).keys;
    const saved = (text: string) => `\uFEFF${text}\n`.replaceAll('\n', '\r\n');
    const { keys } = read({
      keys: { encryption: [saved(key)], signing: [saved(pem)] },
    });
    expect(keys.encryption[0].equals(clean.encryption[0])).toBe(true);
    expect(keys.signing[0].equals(clean.signing[0])).toBe(true);
  });
});
