import { Button, Flex } from '@backstage/ui';
import type { Campaign } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import formStyles from '../../form/form.module.css';
import { ChangeList } from '../../plan/ChangeList';
import { FindingList } from '../../plan/FindingList';
import { declarationOf } from '../../targets/providers';
import { Hint, Inline } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';
import { countOf } from '../campaignWords';
import { useGroups } from '../queries';
import type { MemberView } from './useMemberView';

/** Keeps the backend's order, which is the most disruptive first. */
export function PlanGroups(props: {
  campaign: Campaign;
  onShow: MemberView['show'];
}): JSX.Element {
  const { campaign, onShow } = props;
  const query = useGroups(campaign);
  const operation = campaign.change.kind === 'adopt' ? 'adopt' : 'update';
  return (
    <Loaded query={query} what="the plans">
      {groups => (
        <>
          {groups.map(({ id, size, provider, changes, findings }, index) => (
            <Flex
              key={id}
              role="group"
              aria-label={`Plan ${index + 1}`}
              direction="column"
              gap="3"
              className={formStyles.item}
            >
              <Flex justify="between" align="center">
                <Inline>
                  <b>{countOf(size, 'cluster')}</b>
                  <Hint>{declarationOf(provider)?.title ?? provider}</Hint>
                </Inline>
                <Button
                  variant="secondary"
                  onPress={() => onShow({ group: id })}
                >
                  {size === 1 ? 'Show it' : 'Show them'}
                </Button>
              </Flex>
              <ChangeList changes={changes} operation={operation} />
              <FindingList findings={findings} />
            </Flex>
          ))}
          {query.hasNextPage && (
            <Inline>
              <Button
                variant="secondary"
                isPending={query.isFetchingNextPage}
                onPress={() => query.fetchNextPage()}
              >
                Show more plans
              </Button>
              <Hint>
                {groups.length} of {countOf(campaign.groupCount, 'plan')} shown,
                the most disruptive first.
              </Hint>
            </Inline>
          )}
        </>
      )}
    </Loaded>
  );
}
