import {
  autoUpdatesOf,
  describeWindow,
  timeChoices,
  withAutoUpdate,
} from './maintenance';

const shoot = (begin?: string, end?: string) => ({
  spec: { maintenance: { timeWindow: { begin, end } } },
});

it.each([
  { spec: shoot(), words: 'Daily, at a time that Gardener chooses' },
  {
    spec: shoot('010000+0200', '023000+0200'),
    words: 'Daily from 01:00 to 02:30 UTC+02:00',
  },
  {
    spec: shoot('010030-0330', '080000+0000'),
    words: 'Daily from 01:00:30 UTC-03:30 to 08:00 UTC+00:00',
  },
  { spec: shoot('1am', '2am'), words: 'Daily from 1am to 2am' },
])('says "$words"', ({ spec, words }) => {
  expect(describeWindow(spec)).toBe(words);
});

it("offers half hours in the window's offset, and the time that it has", () => {
  expect(timeChoices(shoot('001500+0545'), 'begin').slice(0, 3)).toEqual([
    { id: '000000+0545', label: '00:00' },
    { id: '001500+0545', label: '00:15' },
    { id: '003000+0545', label: '00:30' },
  ]);
});

it.each([
  { name: 'without a block', autoUpdate: undefined, kubernetesVersion: true },
  {
    name: 'with a block that leaves it out',
    autoUpdate: { machineImageVersion: true },
    kubernetesVersion: false,
  },
])(
  'keeps Kubernetes updates at $kubernetesVersion $name when image updates are switched off',
  ({ autoUpdate, kubernetesVersion }) => {
    const spec = { spec: { maintenance: { autoUpdate } } };
    expect(autoUpdatesOf(spec)).toEqual({
      kubernetesVersion,
      machineImageVersion: true,
    });
    expect(withAutoUpdate(spec, 'machineImageVersion', false)).toEqual({
      spec: {
        maintenance: {
          autoUpdate: { kubernetesVersion, machineImageVersion: false },
        },
      },
    });
  },
);
