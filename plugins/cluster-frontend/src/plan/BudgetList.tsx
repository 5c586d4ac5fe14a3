import { Flex, Text } from '@backstage/ui';
import type { BudgetLine } from '@slipway/plugin-cluster-common';
import groupBy from 'lodash/groupBy';
import type { JSX } from 'react';
import { listOf, shortName } from '../ui/format';
import { Hint } from '../ui/layout';
import styles from './BudgetList.module.css';
import {
  describeLeft,
  describeShare,
  formatAmount,
  leftOf,
  measureNames,
} from './costWords';

/** Repeats the figures beside it, so a screen reader skips it. */
function Bar({ line }: { line: BudgetLine }): JSX.Element {
  const { used, added = 0 } = line;
  return (
    <div className={styles.bar} aria-hidden>
      <div
        className={styles.used}
        style={{ flexGrow: used + Math.min(added, 0) }}
      />
      <div className={styles.added} style={{ flexGrow: Math.max(added, 0) }} />
      <div style={{ flexGrow: Math.max(leftOf(line), 0) }} />
    </div>
  );
}

function scopeOf({ owner, targets }: BudgetLine): string {
  const where = targets ? ` in ${listOf(targets, 'and')}` : '';
  return `For ${shortName(owner)}${where}`;
}

function Line(props: { line: BudgetLine; planned?: boolean }): JSX.Element {
  const { line } = props;
  return (
    <li data-exceeded={leftOf(line) < 0}>
      <Hint>{measureNames[line.measure]}</Hint>
      <Text as="div" className={styles.left}>
        {describeLeft(line)}
      </Text>
      <Bar line={line} />
      <Hint>
        {formatAmount(line, line.used)} used
        {props.planned && `, ${describeShare(line)}`}
        {line.uncounted > 0 &&
          `. Leaves out ${line.uncounted} ${line.uncounted === 1 ? 'cluster' : 'clusters'} with no known figure.`}
      </Hint>
    </li>
  );
}

export function BudgetList(props: {
  lines: BudgetLine[];
  /** Whether the lines are those of a plan, and so have a share of its own. */
  planned?: boolean;
}): JSX.Element {
  return (
    <>
      {Object.entries(groupBy(props.lines, scopeOf)).map(([scope, lines]) => (
        <Flex key={scope} direction="column" gap="2">
          <Hint>{scope}</Hint>
          <ul className={styles.lines} aria-label="Budgets">
            {lines.map((line, index) => (
              <Line key={index} line={line} planned={props.planned} />
            ))}
          </ul>
        </Flex>
      ))}
    </>
  );
}
