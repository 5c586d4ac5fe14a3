import { Text } from '@backstage/ui';
import type { Change, Operation } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { formatDateTime, readable } from '../ui/format';
import { Hint } from '../ui/layout';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { DifferenceView } from './DifferenceView';
import { changeWord, mostDisruptiveFirst } from './planWords';

/** Outside the spec the description has the values, but for the old end date. */
function Values({ change }: { change: Change }): JSX.Element | null {
  if (change.address) {
    return <DifferenceView difference={change} />;
  }
  return change.path === 'expiresAt' && change.before ? (
    <Hint>Replaces the end date {formatDateTime(`${change.before}`)}.</Hint>
  ) : null;
}

export function ChangeList(props: {
  changes: Change[];
  operation: Operation;
}): JSX.Element | null {
  const { changes, operation } = props;
  if (changes.length === 0) {
    return null;
  }
  return (
    <Rows label="Changes">
      {mostDisruptiveFirst(changes).map((change, index) => (
        <RowItem
          key={index}
          lead={<StatusLabel word={changeWord(change, operation)} />}
        >
          <Text weight="bold">{readable(change.description)}</Text>
          <Values change={change} />
        </RowItem>
      ))}
    </Rows>
  );
}
