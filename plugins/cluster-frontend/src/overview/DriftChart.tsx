import type { Overview } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { shortName } from '../ui/format';
import { Hint, Section } from '../ui/layout';
import { Bar, Chart } from './Chart';
import { formatCount } from './overviewWords';
import { Shortlist } from './Shortlist';
import { useListLink } from './useListLink';

export function DriftChart(props: {
  drifted: Overview['drifted'];
}): JSX.Element {
  const { drifted } = props;
  const listLink = useListLink();
  return (
    <Section title="Drift by owner">
      {drifted.length === 0 ? (
        <Hint>No cluster is known to differ from what was approved.</Hint>
      ) : (
        <Shortlist items={drifted} size={4} what="owners">
          {shown => (
            <Chart>
              {shown.map(({ owner, clusters }) => (
                <Bar
                  key={owner}
                  label={shortName(owner)}
                  href={listLink({ owner, drifted: true })}
                  figure={formatCount(clusters)}
                  length={clusters / drifted[0].clusters}
                  tone="warning"
                />
              ))}
            </Chart>
          )}
        </Shortlist>
      )}
    </Section>
  );
}
