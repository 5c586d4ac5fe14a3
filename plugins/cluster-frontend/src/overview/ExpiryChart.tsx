import type { Overview } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { Hint, Section } from '../ui/layout';
import { Bar, Chart } from './Chart';
import { formatCount } from './overviewWords';
import { useListLink } from './useListLink';

export function ExpiryChart(props: {
  expiring: Overview['expiring'];
}): JSX.Element {
  const { expiring } = props;
  const listLink = useListLink();
  const widest = expiring[expiring.length - 1];
  return (
    <Section title="End dates">
      {widest.clusters === 0 ? (
        <Hint>No cluster ends within {widest.days} days.</Hint>
      ) : (
        <Chart>
          {expiring.map(({ days, clusters }) => (
            <Bar
              key={days}
              label={days === 1 ? 'Within a day' : `Within ${days} days`}
              href={listLink({ expiresInDays: days })}
              figure={formatCount(clusters)}
              length={clusters / widest.clusters}
              tone={days === widest.days ? 'busy' : 'warning'}
            />
          ))}
        </Chart>
      )}
    </Section>
  );
}
