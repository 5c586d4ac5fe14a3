import { Button } from '@backstage/ui';
import { RiCloseLine, RiSearchLine } from '@remixicon/react';
import type { Campaign } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import formStyles from '../../form/form.module.css';
import { TextFilter } from '../../ui/filters';
import { EmptyState, Section } from '../../ui/layout';
import { Loaded } from '../../ui/Loaded';
import { Pager } from '../../ui/Pager';
import { pageSize } from '../../ui/useListParams';
import { useMembers } from '../queries';
import styles from './Members.module.css';
import { MemberTable } from './MemberTable';
import { StateCounts } from './StateCounts';
import type { MemberView } from './useMemberView';

export function Members(props: {
  campaign: Campaign;
  view: MemberView;
}): JSX.Element {
  const { campaign } = props;
  const { filter, params, list } = props.view;
  const members = useMembers(campaign, {
    ...filter,
    q: filter.q?.trim(),
    cursor: params.paging.cursor,
    limit: pageSize,
  });
  return (
    <div ref={list} tabIndex={-1} className={styles.members}>
      <Section title="Clusters">
        <div className={`${styles.filters} ${formStyles.inputs}`} role="search">
          <StateCounts
            counts={campaign.counts}
            chosen={filter.state}
            onChoose={state => params.set('state', state)}
          />
          {filter.group && (
            <Button
              variant="secondary"
              iconStart={<RiCloseLine aria-hidden />}
              onPress={() => params.set('group', undefined)}
            >
              Show those of every plan
            </Button>
          )}
          <TextFilter
            label="Search by name"
            value={filter.q}
            onChange={q => params.set('q', q)}
          />
        </div>
        <Loaded query={members} what="the campaign's clusters">
          {page =>
            page.items.length === 0 ? (
              <EmptyState
                icon={RiSearchLine}
                title="No clusters match"
                description="They may have moved on to another state."
                action={
                  <Button variant="secondary" onPress={params.clear}>
                    Clear filters
                  </Button>
                }
              />
            ) : (
              <div>
                <MemberTable campaign={campaign} members={page.items} />
                <Pager
                  page={page}
                  paging={params.paging}
                  turning={members.isPlaceholderData}
                />
              </div>
            )
          }
        </Loaded>
      </Section>
    </div>
  );
}
