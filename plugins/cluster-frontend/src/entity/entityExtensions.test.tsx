import type { Entity } from '@backstage/catalog-model';
import { PageBlueprint } from '@backstage/frontend-plugin-api';
import { EntityProvider } from '@backstage/plugin-catalog-react';
import { clusterAnnotation } from '@slipway/plugin-cluster-common';
import { screen } from '@testing-library/react';
import { clusters, pageOf } from '../__testUtils__/clusterFixtures';
import { never, refusal, renderPortal } from '../__testUtils__/renderPortal';
import { budget } from '../__testUtils__/requestFixtures';
import { clusterRefOf, isClusterEntity } from './clusterEntity';
import { EntityClusterCard } from './EntityClusterCard';
import { EntityClusterContent } from './EntityClusterContent';
import { EntityGroupClustersCard } from './EntityGroupClustersCard';

const entityWith = (value?: string, kind = 'Resource'): Entity => ({
  apiVersion: 'backstage.io/v1alpha1',
  kind,
  metadata: {
    name: 'other',
    annotations: value ? { [clusterAnnotation]: value } : {},
  },
});

function show(
  extension: JSX.Element,
  entity: Entity,
  answers: Record<string, object>,
) {
  const page = PageBlueprint.make({
    params: {
      path: '/entity',
      loader: async () => (
        <EntityProvider entity={entity}>{extension}</EntityProvider>
      ),
    },
  });
  renderPortal('/entity', answers, { extensions: [page] });
}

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
    {
      state: 'not to be seen',
      answer: refusal(403, 'No.'),
      text: 'You are not permitted to see the cluster',
    },
    { state: 'being created', answer: clusters.creating, text: 'Creating 40%' },
  ])('shows a cluster that is $state', async ({ answer, text }) => {
    show(<Extension />, entityWith('north/shop'), {
      '/clusters/north/shop': answer,
    });
    expect(await screen.findByText(text)).toBeVisible();
  });
});

it.each([
  { name: 'its clusters', group: 'Team-A', text: 'shop' },
  { name: 'its budget', group: 'team-a', text: '60 of 100 left' },
  { name: 'the way to the rest', group: 'team-a', text: 'See all 12 clusters' },
  {
    name: 'that it has none',
    group: 'team-b',
    text: 'This group owns no clusters.',
  },
])("a group's card shows $name", async ({ group, text }) => {
  show(
    <EntityGroupClustersCard />,
    { ...entityWith(undefined, 'Group'), metadata: { name: group } },
    {
      '/budgets': { items: [{ ...budget, added: undefined }] },
      '/clusters': (query: URLSearchParams) =>
        query.get('owner') === 'group:default/team-a'
          ? pageOf([clusters.healthy], { totalItems: 12 })
          : pageOf([]),
    },
  );
  expect(await screen.findByText(text)).toBeVisible();
});
