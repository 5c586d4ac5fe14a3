import { choose, input, user } from '../../__testUtils__/renderForm';
import { render, screen } from '@testing-library/react';
import { offer } from '../../__testUtils__/openStackOffer';
import { distributions } from '../distributions';
import { CloudOptionsEditor } from './CloudOptionsEditor';

const finding = {
  severity: 'error',
  code: 'monitor',
  path: 'cloud_provider.openstackCloudProvider.load_balancer["monitor-delay"]',
  message: 'A monitor needs a delay.',
} as const;

it("shows the options of the version's provider with their findings, and writes each with its type", async () => {
  const onChange = jest.fn();
  render(
    <CloudOptionsEditor
      spec={{ kubernetes_version: 'v1.25.16-rancher2-3' }}
      onChange={onChange}
      distribution={distributions.rke}
      offer={offer}
      findings={[finding]}
    />,
  );
  expect(screen.queryByText('internal-lb')).toBeNull();
  expect(screen.queryByText('password')).toBeNull();
  expect(input('monitor-delay')).toHaveAccessibleDescription(/needs a delay/);

  await choose('use-octavia', 'Off');
  await choose('router-id', 'edge');
  await user.type(input('monitor-max-retries'), '3');
  expect(
    onChange.mock.calls.map(
      ([spec]) => spec.cloud_provider.openstackCloudProvider,
    ),
  ).toEqual([
    { load_balancer: { 'use-octavia': false } },
    { route: { 'router-id': 'edge-id' } },
    { load_balancer: { 'monitor-max-retries': 3 } },
  ]);
});
