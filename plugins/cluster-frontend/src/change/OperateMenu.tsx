import { Button, Menu, MenuItem, MenuTrigger } from '@backstage/ui';
import { RiArrowDownSLine } from '@remixicon/react';
import type { Cluster, Outlook } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { explainFailure } from '../api/failures';
import { useOutlook } from '../api/queries';
import { readable } from '../ui/format';
import { Hint } from '../ui/layout';
import styles from './change.module.css';

export type Action = Outlook['actions'][number];

function Entry(props: {
  title: string;
  hint?: string;
  onAction?: () => void;
}): JSX.Element {
  const { title, hint, onAction } = props;
  return (
    <MenuItem
      className={styles.operation}
      textValue={title}
      isDisabled={!onAction}
      onAction={onAction}
    >
      <div>
        {title} {hint && <Hint>{readable(hint)}</Hint>}
      </div>
    </MenuItem>
  );
}

/** What the provider can do with the cluster now, and why not the rest. */
export function OperateMenu(props: {
  cluster: Cluster;
  onChoose(action: Action): void;
}): JSX.Element | null {
  const { data, error, refetch } = useOutlook(props.cluster);
  if (data?.actions.length === 0) return null;
  return (
    <MenuTrigger>
      <Button variant="secondary" iconEnd={<RiArrowDownSLine aria-hidden />}>
        Operate
      </Button>
      <Menu placement="bottom end" maxWidth="min(24rem, 90vw)">
        {data?.actions.map(action => (
          <Entry
            key={action.id}
            title={action.title}
            hint={action.allowed ? action.description : action.reason}
            onAction={action.allowed ? () => props.onChoose(action) : undefined}
          />
        ))}
        {!data && error && (
          <Entry
            title="The target did not answer. Try again"
            hint={explainFailure(error)}
            onAction={() => refetch()}
          />
        )}
        {!data && !error && <Entry title="Asking the target…" />}
      </Menu>
    </MenuTrigger>
  );
}
