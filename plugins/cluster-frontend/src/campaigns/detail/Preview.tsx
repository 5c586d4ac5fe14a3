import { Text } from '@backstage/ui';
import type { Campaign } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { CostView } from '../../plan/CostView';
import { Part, Section } from '../../ui/layout';
import { sizeOf } from '../progress';
import { LeftOut } from './LeftOut';
import { PlanGroups } from './PlanGroups';
import type { MemberView } from './useMemberView';

interface PreviewProps {
  campaign: Campaign;
  onShow: MemberView['show'];
}

/** What a planned campaign changes, leaves out and costs. */
export function Preview(props: PreviewProps): JSX.Element {
  const { state, counts, cost } = props.campaign;
  const undecided = state === 'draft' || state === 'pending';
  const changesAny = sizeOf(counts) > 0;
  return (
    <Section title={undecided ? 'What will change' : 'The plan'}>
      {changesAny ? (
        <PlanGroups {...props} />
      ) : (
        <Text as="p">No cluster would change.</Text>
      )}
      {Boolean(counts.excluded) && (
        <LeftOut {...props} state="excluded" title="Cannot take the change" />
      )}
      {Boolean(counts.unchanged) && (
        <LeftOut {...props} state="unchanged" title="Nothing to change" />
      )}
      {changesAny && (
        <Part title="Cost of these clusters">
          <CostView cost={cost} />
        </Part>
      )}
    </Section>
  );
}
