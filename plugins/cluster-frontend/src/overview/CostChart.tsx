import { RiAlertLine } from '@remixicon/react';
import type { OwnerCost } from '@slipway/plugin-cluster-common';
import sortBy from 'lodash/sortBy';
import sumBy from 'lodash/sumBy';
import type { JSX, ReactNode } from 'react';
import { formatMoney } from '../plan/costWords';
import { shortName } from '../ui/format';
import { Hint, Inline, Section } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { Bar, Chart } from './Chart';
import { clustersIn, formatCount } from './overviewWords';
import { Shortlist } from './Shortlist';
import { useListLink } from './useListLink';

/** A budget far beyond the longest bar would leave no bar long enough to read. */
const furthestLimit = 1.5;

const isOver = ({ budget }: OwnerCost): boolean =>
  budget !== undefined && budget.used > budget.limit;

/** Where the bar would end with the budget used up. */
const limitOf = ({ monthly, budget }: OwnerCost): number =>
  budget ? monthly - budget.used + budget.limit : Infinity;

function scaleOf(costs: OwnerCost[]): number {
  const dearest = Math.max(...costs.map(({ monthly }) => monthly));
  const limits = costs.map(limitOf).filter(at => at <= dearest * furthestLimit);
  return Math.max(dearest, ...limits) || 1;
}

function describeBudget(cost: OwnerCost, currency: string): ReactNode {
  if (!cost.budget) {
    return undefined;
  }
  const { used, limit } = cost.budget;
  const scope = used < cost.monthly ? ' on some targets' : '';
  const budget = `${formatMoney(limit, currency)}${scope}`;
  if (!isOver(cost)) {
    return (
      <span>{`${Math.floor((used * 100) / limit || 0)}% of ${budget}`}</span>
    );
  }
  const label = `${formatMoney(used - limit, currency)} over ${budget}`;
  return <StatusLabel word={{ label, tone: 'bad', icon: RiAlertLine }} />;
}

function OwnerBar(props: {
  cost: OwnerCost;
  currency: string;
  scale: number;
}): JSX.Element {
  const { cost, currency, scale } = props;
  const { owner, clusters, monthly, uncounted } = cost;
  const listLink = useListLink();
  const limit = limitOf(cost) / scale;
  const unpriced = uncounted > 0 ? ` (${formatCount(uncounted)} unpriced)` : '';
  return (
    <Bar
      label={shortName(owner)}
      href={listLink({ owner, managed: true })}
      figure={
        uncounted > 0 && monthly === 0
          ? 'Unknown'
          : formatMoney(monthly, currency)
      }
      length={monthly / scale}
      limit={limit <= 1 ? limit : undefined}
      tone={isOver(cost) ? 'bad' : 'busy'}
      note={
        <Inline>
          <span>{`${clustersIn(clusters)}${unpriced}`}</span>{' '}
          {describeBudget(cost, currency)}
        </Inline>
      }
    />
  );
}

export function CostChart(props: {
  costs: OwnerCost[];
  currency: string;
}): JSX.Element {
  const { costs, currency } = props;
  const title = 'Monthly cost by owner';
  if (costs.length === 0) {
    return (
      <Section title={title}>
        <Hint>Only managed clusters have a cost, and there are none.</Hint>
      </Section>
    );
  }
  const scale = scaleOf(costs);
  const total = formatMoney(sumBy(costs, 'monthly'), currency);
  return (
    <Section title={title} aside={<Hint>{total} of known cost</Hint>}>
      <Shortlist
        items={sortBy(costs, cost => !isOver(cost))}
        size={6}
        what="owners"
      >
        {shown => (
          <Chart>
            {shown.map(cost => (
              <OwnerBar
                key={cost.owner}
                cost={cost}
                currency={currency}
                scale={scale}
              />
            ))}
          </Chart>
        )}
      </Shortlist>
      <Hint>
        Managed clusters at their largest, without open requests. A line marks
        the budget.
      </Hint>
    </Section>
  );
}
