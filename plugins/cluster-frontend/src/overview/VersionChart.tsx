import type { Overview, Release } from '@slipway/plugin-cluster-common';
import groupBy from 'lodash/groupBy';
import sumBy from 'lodash/sumBy';
import type { JSX } from 'react';
import { declarationOf } from '../targets/providers';
import { Hint, Inline, Section } from '../ui/layout';
import { StatusLabel } from '../ui/StatusLabel';
import { useNow } from '../ui/Time';
import { Chart, Key, StackedBar } from './Chart';
import {
  clustersIn,
  describeRelease,
  formatCount,
  supportWords,
  worstSupport,
} from './overviewWords';
import { useListLink } from './useListLink';

const legend = (
  <Inline>
    <Key tone="good">Supported</Key>
    <Key tone="warning">Ending</Key>
    <Key tone="bad">Ended</Key>
    <Key tone="neutral">Unknown</Key>
  </Inline>
);

function MinorBar(props: { releases: Release[]; most: number }): JSX.Element {
  const { releases, most } = props;
  const listLink = useListLink();
  const now = useNow();
  const [{ minor, provider }] = releases;
  const clusters = sumBy(releases, 'clusters');
  const { word, partly } = worstSupport(releases, now);
  return (
    <StackedBar
      label={`${declarationOf(provider)?.distribution ?? ''} ${minor}`.trim()}
      href={listLink({ version: minor })}
      figure={formatCount(clusters)}
      length={clusters / most}
      note={
        <Inline>
          <StatusLabel word={word} /> {partly && 'for some'}
        </Inline>
      }
      segments={releases.map(release => ({
        href: listLink({
          provider: release.provider,
          version: release.version,
        }),
        name: describeRelease(release, now),
        size: release.clusters,
        tone: supportWords[release.support.state].tone,
      }))}
    />
  );
}

export function VersionChart(props: { overview: Overview }): JSX.Element {
  const { releases, total } = props.overview;
  const minors = Object.values(groupBy(releases, 'minor'));
  const most = Math.max(...minors.map(each => sumBy(each, 'clusters')));
  const without = total - sumBy(releases, 'clusters');
  return (
    <Section title="Versions and their support" aside={legend}>
      <Chart>
        {minors.map(each => (
          <MinorBar key={each[0].minor} releases={each} most={most} />
        ))}
      </Chart>
      {without > 0 && (
        <Hint>Leaves out {clustersIn(without)} with no known version.</Hint>
      )}
    </Section>
  );
}
