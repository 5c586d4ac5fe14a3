import { Button, Tab, TabList, TabPanel, Tabs } from '@backstage/ui';
import { type RemixiconComponentType, RiSearchLine } from '@remixicon/react';
import type { Page } from '@slipway/plugin-cluster-common';
import type { UseQueryResult } from '@tanstack/react-query';
import type { JSX, ReactNode } from 'react';
import { EmptyState, Panel } from './layout';
import { Loaded } from './Loaded';
import { Pager } from './Pager';
import type { Paging } from './useListParams';

export interface View {
  id: 'all' | 'waiting' | 'mine';
  label: string;
  empty: { title: string; description: string };
}

/** A tab for each view of a list, with a count on that of what waits for the reader. */
export function ViewTabs(props: {
  /** In the plural. */
  what: string;
  views: View[];
  selected: View['id'];
  onSelect(id: string): void;
  waiting?: number;
  children: (view: View) => ReactNode;
}): JSX.Element {
  const { what, views, selected, onSelect, waiting = 0, children } = props;
  return (
    <Tabs selectedKey={selected} onSelectionChange={id => onSelect(`${id}`)}>
      <TabList aria-label={`Which ${what}`}>
        {views.map(({ id, label }) => (
          <Tab key={id} id={id}>
            {label}
            {id === 'waiting' && waiting > 0 && ` (${waiting})`}
          </Tab>
        ))}
      </TabList>
      {views.map(view => (
        <TabPanel key={view.id} id={view.id} style={{ paddingInline: 0 }}>
          {children(view)}
        </TabPanel>
      ))}
    </Tabs>
  );
}

/** One page of a view with its pager, or why there is nothing on it. */
export function PagedView<Item>(props: {
  /** In the plural. */
  what: string;
  icon: RemixiconComponentType;
  view: View;
  query: UseQueryResult<Page<Item>>;
  paging: Paging;
  children: (items: Item[]) => ReactNode;
}): JSX.Element {
  const { what, icon, view, query, paging, children } = props;
  const nothing = paging.cursor ? (
    <EmptyState
      icon={RiSearchLine}
      title={`No more ${what}`}
      description="The list has become shorter."
      action={
        <Button variant="secondary" onPress={paging.previous}>
          Previous page
        </Button>
      }
    />
  ) : (
    <EmptyState icon={icon} {...view.empty} />
  );
  return (
    <Loaded query={query} what={what}>
      {page => (
        <Panel>
          {page.items.length === 0 ? (
            nothing
          ) : (
            <>
              {children(page.items)}
              <Pager
                page={page}
                paging={paging}
                turning={query.isPlaceholderData}
              />
            </>
          )}
        </Panel>
      )}
    </Loaded>
  );
}
