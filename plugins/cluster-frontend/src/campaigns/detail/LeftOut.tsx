import { Button, Text } from '@backstage/ui';
import type { Campaign, MemberState } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { readable } from '../../ui/format';
import { Part } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';
import { RowItem, Rows } from '../../ui/Rows';
import { StatusLabel } from '../../ui/StatusLabel';
import { memberWords } from '../campaignWords';
import { useMembers } from '../queries';
import { MemberName } from './MemberName';
import type { MemberView } from './useMemberView';

/** The first few members that the approval does not cover, each with its reason. */
export function LeftOut(props: {
  campaign: Campaign;
  state: MemberState;
  title: string;
  onShow: MemberView['show'];
}): JSX.Element {
  const { campaign, state, title, onShow } = props;
  const count = campaign.counts[state]?.toLocaleString('en');
  const query = useMembers(campaign, { state, limit: 3 });
  return (
    <Part title={`${title} (${count})`}>
      <Loaded query={query} what={`the ${state} clusters`}>
        {({ items, totalItems }) => (
          <>
            <Rows label={title}>
              {items.map(member => (
                <RowItem
                  key={member.position}
                  lead={<StatusLabel word={memberWords[state]} />}
                >
                  <span>
                    <MemberName member={member} />{' '}
                    <Text variant="body-small" color="secondary">
                      {member.line
                        ? `on line ${member.line}`
                        : `in ${member.target}`}
                    </Text>
                  </span>
                  {member.message && readable(member.message)}
                </RowItem>
              ))}
            </Rows>
            {totalItems > items.length && (
              <div>
                <Button variant="secondary" onPress={() => onShow({ state })}>
                  Show all {count} {state}
                </Button>
              </div>
            )}
          </>
        )}
      </Loaded>
    </Part>
  );
}
