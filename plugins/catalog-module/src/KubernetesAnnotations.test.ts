import { mockServices } from '@backstage/backend-test-utils';
import { KubernetesAnnotations } from './KubernetesAnnotations';

it('annotates the clusters of targets that ask for it, and keeps that while a target is down', async () => {
  const listEndpoints = jest
    .fn()
    .mockResolvedValueOnce([
      { name: 'shop', apiServer: 'https://api.shop.example', authority: 'PEM' },
    ])
    .mockRejectedValue(new Error('Unavailable'));
  const kubernetesPlugin = { authProvider: 'oidc', oidcTokenProvider: 'okta' };
  const annotations = new KubernetesAnnotations({
    targets: [
      { name: 'garden', provider: 'gardener', kubernetesPlugin },
      { name: 'lab', provider: 'rke' },
    ],
    client: { listEndpoints },
    logger: mockServices.logger.mock(),
  });

  await annotations.refresh();
  await annotations.refresh();

  expect(listEndpoints.mock.calls).toEqual([['garden'], ['garden']]);
  expect(annotations.of({ target: 'garden', name: 'shop' })).toEqual({
    'kubernetes.io/api-server': 'https://api.shop.example',
    'kubernetes.io/api-server-certificate-authority': 'UEVN',
    'kubernetes.io/auth-provider': 'oidc',
    'kubernetes.io/oidc-token-provider': 'okta',
  });
  expect(annotations.of({ target: 'lab', name: 'shop' })).toBeUndefined();
});
