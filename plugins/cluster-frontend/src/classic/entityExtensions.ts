import { createComponentExtension } from '@backstage/core-plugin-api';
import type { JSX } from 'react';
import { clusterPlugin } from './plugin';

type Component = () => JSX.Element;

function provide(name: string, lazy: () => Promise<Component>): Component {
  return clusterPlugin.provide(
    createComponentExtension({ name, component: { lazy } }),
  );
}

/**
 * A cluster's status, for the overview of its entity.
 *
 * @public
 */
export const EntityClusterCard: () => JSX.Element = provide(
  'EntityClusterCard',
  async () => (await import('../entity/EntityClusterCard')).EntityClusterCard,
);

/**
 * All about a cluster, for a tab of its entity.
 *
 * @public
 */
export const EntityClusterContent: () => JSX.Element = provide(
  'EntityClusterContent',
  async () =>
    (await import('../entity/EntityClusterContent')).EntityClusterContent,
);

/**
 * The clusters that a group owns, for the overview of its entity.
 *
 * @public
 */
export const EntityGroupClustersCard: () => JSX.Element = provide(
  'EntityGroupClustersCard',
  async () =>
    (await import('../entity/EntityGroupClustersCard')).EntityGroupClustersCard,
);
