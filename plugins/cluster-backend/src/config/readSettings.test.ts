import { ConfigReader } from '@backstage/config';
import { z } from 'zod';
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
    new ConfigReader({ cluster: { approvers: ['platform'], ...cluster } }),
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
      targets: [
        {
          name: 'one',
          title: 'one',
          provider,
          owner: 'group:default/platform',
          readOnly: true,
          sandbox: false,
          providerConfig: { url: target.url },
        },
      ],
      timing: {
        leaseMs: 5000,
        pollMs: 200,
        convergeMs: 7_200_000,
        noticeMs: 259_200_000,
      },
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
    ['cluster.timing.lease', { timing: { lease: 'soon' } }],
    ['cluster.timing.poll', { timing: { poll: { seconds: 0 } } }],
    ['cluster.timing.leases', { timing: { leases: '1s' } }],
  ])('names %s for %j', (path, cluster) => {
    expect(() => new Targets(read(cluster).targets)).toThrow(path);
  });
});
