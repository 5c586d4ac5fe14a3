import { Text } from '@backstage/ui';
import {
  type ClusterFilter,
  campaignLimits,
} from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useClusters } from '../../api/queries';
import { FindingNote } from '../../form/inputs/FindingNote';
import { listOf } from '../../ui/format';
import { Hint } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';
import { countOf } from '../campaignWords';

/** How many clusters the filter matches, and how many of them the change cannot apply to. */
export function Matches(props: {
  filter: ClusterFilter;
  adopting: boolean;
}): JSX.Element {
  const { filter, adopting } = props;
  const matching = useClusters({ ...filter, limit: 5 });
  const others = useClusters({ ...filter, managed: adopting, limit: 1 });
  const unfit = filter.managed === !adopting ? 0 : others.data?.totalItems;
  return (
    <Loaded query={matching} what="the matching clusters">
      {({ items, totalItems }) => {
        const names = items.map(({ name }) => name);
        const more = totalItems - items.length;
        if (more > 0) names.push(`${more.toLocaleString('en')} more`);
        return (
          <div role="status">
            <Text as="p" weight="bold">
              {countOf(totalItems, 'cluster')}{' '}
              {totalItems === 1 ? 'matches' : 'match'}
            </Text>
            <Hint>{listOf(names, 'and')}</Hint>
            {Boolean(unfit) && (
              <FindingNote
                severity="info"
                message={
                  adopting
                    ? `Managed already, and so left out: ${unfit?.toLocaleString('en')}.`
                    : `Not adopted yet, and so left out: ${unfit?.toLocaleString('en')}.`
                }
              />
            )}
            {totalItems > campaignLimits.members && (
              <FindingNote
                severity="warning"
                message={`A campaign takes at most ${countOf(campaignLimits.members, 'cluster')}.`}
              />
            )}
          </div>
        );
      }}
    </Loaded>
  );
}
