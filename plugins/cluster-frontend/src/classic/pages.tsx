import { SidebarItem } from '@backstage/core-components';
import { createRoutableExtension } from '@backstage/core-plugin-api';
import { PluginHeader } from '@backstage/ui';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { Route } from 'react-router-dom';
import { type PageDefinition, pages } from '../pages';
import { clusterPlugin } from './plugin';

function routeOf([name, page]: [string, PageDefinition]): JSX.Element {
  const Page = clusterPlugin.provide(
    createRoutableExtension({
      name: `Cluster${upperFirst(name)}Page`,
      mountPoint: page.routeRef,
      async component() {
        const body = await page.loader();
        // The new system's page layout adds this header by itself.
        return () => (
          <>
            <PluginHeader title={page.title} icon={<page.icon />} />
            {body}
          </>
        );
      },
    }),
  );
  return <Route key={name} path={page.path} element={<Page />} />;
}

/**
 * All pages, to put inside `FlatRoutes`. They link to each other, and
 * notifications link to their paths, so they come as one.
 *
 * @public
 */
export const clusterRoutes: JSX.Element = (
  <>{Object.entries(pages).map(routeOf)}</>
);

/**
 * An item for each page, to put inside the app's `Sidebar`.
 *
 * @public
 */
export function ClusterSidebarItems(): JSX.Element {
  return (
    <>
      {Object.values(pages).map(({ path, title, icon: Icon }) => (
        <SidebarItem key={path} to={path} text={title} icon={() => <Icon />} />
      ))}
    </>
  );
}
