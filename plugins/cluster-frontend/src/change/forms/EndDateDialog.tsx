import { type JSX, useState } from 'react';
import { findingsAt } from '../../form/findings';
import { EndDateInput } from '../../form/inputs/EndDateInput';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function EndDateDialog(props: DialogProps): JSX.Element {
  const { cluster, earlier } = props;
  const [opened] = useState(cluster.expiresAt);
  const [chosen, setChosen] = useState(
    earlier ? (earlier.intent.expiresAt ?? undefined) : opened,
  );
  return (
    <RequestDialog
      {...props}
      title={`${opened ? 'Change the' : 'Set an'} end date for ${cluster.name}`}
      description="The owners are reminded before the end date, and can ask for more time."
      intent={
        chosen === opened
          ? undefined
          : { operation: 'update', expiresAt: chosen ?? null }
      }
    >
      {findings => (
        <EndDateInput
          value={chosen}
          onChange={setChosen}
          findings={findingsAt(findings, 'expiresAt')}
        />
      )}
    </RequestDialog>
  );
}
