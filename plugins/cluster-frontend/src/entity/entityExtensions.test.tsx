import type { Entity } from '@backstage/catalog-model';
import { PageBlueprint } from '@backstage/frontend-plugin-api';
import { EntityProvider } from '@backstage/plugin-catalog-react';
import { clusterAnnotation } from '@slipway/plugin-cluster-common';
import { screen } from '@testing-library/react';
import { clusters } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { clusterRefOf, isClusterEntity } from './clusterEntity';
import { EntityClusterCard } from './EntityClusterCard';
import { EntityClusterContent } from './EntityClusterContent';

const entityWith = (value?: string, kind = 'Resource'): Entity => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind,
  metadata: {
    name: 'other',
    annotations: value ? { [clusterAnnotation]: value } : {},
  },
});

it.each([
  {
    name: 'a Resource with the annotation',
    entity: entityWith('a/b'),
    shown: true,
  },
  { name: 'a Resource without it', entity: entityWith(), shown: false },
  {
    name: 'another kind',
    entity: entityWith('a/b', 'Component'),
    shown: false,
  },
])('shown on $name: $shown', ({ entity, shown }) => {
  expect(isClusterEntity(entity)).toBe(shown);
});

it.each(['shop', 'north/', 'a/b/c'])(
  'names the mistake in the annotation %s',
  value => {
    expect(() => clusterRefOf(entityWith(value))).toThrow(
      'must read <target>/<name>',
    );
  },
);

describe.each([
  { name: 'the card', Extension: EntityClusterCard },
  { name: 'the tab', Extension: EntityClusterContent },
])('$name', ({ Extension }) => {
  it.each([
    { state: 'loading', answer: never, text: 'Loading the cluster…' },
    { state: 'gone', answer: refusal(404, 'No.'), text: 'Cluster not found' },
    {
      state: 'out of reach',
      answer: refusal(500, 'No.'),
      text: 'Could not load the cluster',
    },
    { state: 'being created', answer: clusters.creating, text: 'Creating 40%' },
  ])('shows a cluster that is $state', async ({ answer, text }) => {
    const page = PageBlueprint.make({
      params: {
        path: '/entity',
        loader: async () => (
          <EntityProvider entity={entityWith('north/shop')}>
            <Extension />
          </EntityProvider>
        ),
      },
    });
    renderPortal(
      '/entity',
      { '/clusters/north/shop': answer },
      { extensions: [page] },
    );
    expect(await screen.findByText(text)).toBeVisible();
  });
});
