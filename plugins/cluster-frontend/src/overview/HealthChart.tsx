import { Link } from '@backstage/ui';
import {
  environmentSchema,
  type Health,
  healthSchema,
  type Overview,
} from '@slipway/plugin-cluster-common';
import filter from 'lodash/filter';
import sortBy from 'lodash/sortBy';
import sumBy from 'lodash/sumBy';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { Section } from '../ui/layout';
import { Chart, Key, StackedBar, type Tone } from './Chart';
import styles from './overview.module.css';
import { clustersIn, formatCount } from './overviewWords';
import { useListLink } from './useListLink';

const tones: Record<Health, Tone> = {
  healthy: 'good',
  degraded: 'warning',
  unhealthy: 'bad',
  unknown: 'neutral',
};

export function HealthChart(props: {
  counts: Overview['health'];
}): JSX.Element {
  const listLink = useListLink();
  const counts = sortBy(props.counts, ({ health }) =>
    healthSchema.options.indexOf(health),
  );
  const environments = environmentSchema.options
    .filter(name => counts.some(({ environment }) => environment === name))
    .reverse();
  return (
    <Section title="Health">
      <ul className={styles.totals}>
        {healthSchema.options.map(health => (
          <li key={health}>
            <Link href={listLink({ health })} className={styles.total}>
              <span className={styles.count}>
                {formatCount(sumBy(filter(counts, { health }), 'clusters'))}
              </span>{' '}
              <Key tone={tones[health]}>{upperFirst(health)}</Key>
            </Link>
          </li>
        ))}
      </ul>
      <Chart>
        {environments.map(environment => {
          const parts = filter(counts, { environment });
          return (
            <StackedBar
              key={environment}
              label={upperFirst(environment)}
              href={listLink({ environment })}
              figure={formatCount(sumBy(parts, 'clusters'))}
              length={1}
              segments={parts.map(({ health, clusters }) => ({
                href: listLink({ environment, health }),
                name: `${upperFirst(health)} in ${environment}: ${clustersIn(clusters)}`,
                size: clusters,
                tone: tones[health],
              }))}
            />
          );
        })}
      </Chart>
    </Section>
  );
}
