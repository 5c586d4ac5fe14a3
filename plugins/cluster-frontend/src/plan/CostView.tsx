import { Text } from '@backstage/ui';
import type { Cost } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { FactList } from '../ui/FactList';
import { readable } from '../ui/format';
import { Hint } from '../ui/layout';
import {
  describeCostChange,
  describeHibernation,
  describeMonthly,
} from './costWords';

export function CostView({ cost }: { cost: Cost }): JSX.Element {
  if (!cost.known) {
    return (
      <div>
        <Text as="p">Unknown</Text>
        <Hint>{readable(cost.reason)}</Hint>
      </div>
    );
  }
  const notes = [
    cost.monthly.min !== cost.monthly.max &&
      'From the fewest nodes to the most.',
    describeHibernation(cost),
  ].filter(Boolean);
  return (
    <>
      <FactList
        facts={[
          { label: 'A month', value: describeMonthly(cost) },
          { label: 'Difference from today', value: describeCostChange(cost) },
        ]}
      />
      {notes.length > 0 && <Hint>{notes.join(' ')}</Hint>}
    </>
  );
}
