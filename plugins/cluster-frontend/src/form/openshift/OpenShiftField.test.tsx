import {
  choose,
  fill,
  input,
  planWith,
  press,
  renderForm,
  select,
  shows,
  target,
  user,
} from '../__testUtils__/renderForm';
import { screen } from '@testing-library/react';
import { openForm, renderMenu } from '../../change/__testUtils__/renderMenu';

const region = (name: string, subnets: string[][]) => ({
  name,
  zones: [`${name}-a`, `${name}-b`],
  subnets: subnets.map(([subnet, cidr]) => ({
    name: subnet,
    network: 'vpc',
    cidr,
  })),
  machineTypes: [
    { name: 'small', cpus: 2, memoryMb: 8192, zones: [] },
    { name: 'big', cpus: 8, memoryMb: 32_768, zones: [] },
  ],
  freeQuota: {},
});
const offer = {
  releases: ['4.22.3', '4.21.9'],
  serviceProject: 'service',
  hostProject: 'host',
  baseDomain: 'example.org',
  publish: ['External', 'Internal'],
  regions: [
    region('east', [
      ['masters', '10.1.0.0/24'],
      ['workers', '10.1.1.0/24'],
    ]),
    region('west', [
      ['blue', '10.2.0.0/24'],
      ['green', '10.2.1.0/24'],
    ]),
  ],
};
const projects = {
  projectID: 'service',
  networkProjectID: 'host',
  network: 'vpc',
};

async function open(values = {}, answers = {}) {
  const form = await renderForm(
    { name: 'shop', ...values },
    {
      listTargets: async () => [target('cloud', { provider: 'openshift' })],
      getTargetOptions: async () => offer,
      ...answers,
    },
    'openshift',
  );
  await screen.findByText('Who can reach it');
  return form;
}

it('leaves the source ranges to a person, and lets subnets, zones and the machine network follow the region', async () => {
  const form = await open();
  await shows('Worker subnet', 'workers');
  expect(input('API source ranges')).toHaveValue('');
  await choose('Region', 'west');
  await shows('Worker subnet', 'Choose…');
  await choose('Control-plane subnet', /^green/);
  await choose('Worker subnet', /^blue/);
  await choose('Exposure', /^Internal/);
  await fill('API source ranges', '10.0.0.0/8;  192.168.0.0/16,');
  await fill('Application source ranges', '0.0.0.0/0');
  await choose('Worker type', /^big/);
  await press('Networks');
  await fill('Pod networks', '10.64.0.0/14');
  expect((await form.submit()).spec).toEqual({
    release: '4.22.3',
    sourceRanges: {
      api: ['10.0.0.0/8', '192.168.0.0/16'],
      ingress: ['0.0.0.0/0'],
    },
    installConfig: {
      baseDomain: 'example.org',
      publish: 'Internal',
      credentialsMode: 'Passthrough',
      compute: [
        { name: 'worker', replicas: 3, platform: { gcp: { type: 'big' } } },
      ],
      platform: {
        gcp: {
          ...projects,
          region: 'west',
          controlPlaneSubnet: 'green',
          computeSubnet: 'blue',
        },
      },
      networking: {
        machineNetwork: [{ cidr: '10.2.1.0/24' }, { cidr: '10.2.0.0/24' }],
        clusterNetwork: [{ cidr: '10.64.0.0/14', hostPrefix: 23 }],
      },
    },
  });
});

it('completes an imported file, keeps its values, and shows findings beside their inputs', async () => {
  const installConfig = { compute: [{ name: 'worker', replicas: 0 }] };
  const labels = {
    Workers: 'installConfig.compute[0].replicas',
    'API source ranges': 'sourceRanges.api[0]',
    'Host prefix': 'installConfig.networking.clusterNetwork[0].hostPrefix',
  };
  const findings = Object.entries(labels).map(([label, path]) => ({
    severity: 'error' as const,
    code: 'wrong',
    path,
    message: `Fault in ${label}.`,
  }));
  await open(
    {},
    {
      plan: planWith(...findings),
      importText: async () => ({
        items: [
          { provider: 'openshift', name: 'old', spec: { installConfig } },
        ],
        findings: [],
      }),
    },
  );
  await press('Import a config for openshift-install');
  await fill('Paste a config for openshift-install', 'apiVersion: v1');
  await press('Import this text');
  await screen.findByText('Imported old.');
  await screen.findByText('Has errors');
  await press('Networks');
  expect(input('Workers')).toHaveValue('0');
  expect(input('Machine networks')).toHaveValue('10.1.0.0/24, 10.1.1.0/24');
  for (const label of Object.keys(labels)) {
    expect(input(label)).toHaveAccessibleDescription(
      new RegExp(`Fault in ${label}`),
    );
  }
});

it('offers the control plane no machine that is too small for it', async () => {
  await open();
  await choose('Worker type', /^small/);
  await user.click(select('Control-plane type'));
  const options = await screen.findAllByRole('option');
  expect(options.map(option => option.textContent)).toEqual([
    expect.stringMatching(/^Default/),
    expect.stringMatching(/^big/),
  ]);
});

it('scales the workers by their name', async () => {
  const workers = (replicas: number) => ({
    installConfig: { compute: [{ name: 'worker', replicas }] },
  });
  const menu = await renderMenu({ provider: 'openshift', spec: workers(3) });
  await openForm('Scale');
  await fill('Workers', '5');
  expect(await menu.submit()).toEqual({
    operation: 'update',
    patch: workers(5),
  });
});
