import { Text } from '@backstage/ui';
import type { BudgetLine } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { shortName } from '../ui/format';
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

export function BudgetList(props: {
  lines: BudgetLine[];
  /** Whether the lines are those of a plan, and so have a share of its own. */
  planned?: boolean;
}): JSX.Element {
  return (
    <ul className={styles.lines} aria-label="Budgets">
      {props.lines.map((line, index) => (
        <li key={index} data-exceeded={leftOf(line) < 0}>
          <Hint>
            {measureNames[line.measure]} of {shortName(line.owner)}
            {line.targets && ` in ${line.targets.join(', ')}`}
          </Hint>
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
      ))}
    </ul>
  );
}
