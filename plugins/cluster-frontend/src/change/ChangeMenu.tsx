import {
  Button,
  Menu,
  MenuItem,
  MenuSeparator,
  MenuTrigger,
} from '@backstage/ui';
import { RiArrowDownSLine } from '@remixicon/react';
import type { Cluster } from '@slipway/plugin-cluster-common';
import { Fragment, type JSX, useState } from 'react';
import { useSearchParams } from 'react-router-dom';
import { GuardedButton } from '../ui/GuardedButton';
import styles from './change.module.css';
import { AdoptDialog } from './forms/AdoptDialog';
import { menuFormsOf } from './menuForms';
import { type Action, OperateMenu } from './OperateMenu';
import { RequestDialog } from './RequestDialog';
import { Resubmission } from './Resubmission';
import type { DialogComponent } from './types';

function operationDialog({ id, title }: Action): DialogComponent {
  return props => (
    <RequestDialog
      {...props}
      title={`${title}: ${props.cluster.name}`}
      intent={{ operation: 'operate', action: id }}
    />
  );
}

function Buttons(props: {
  cluster: Cluster;
  onOpen(Dialog: DialogComponent): void;
}): JSX.Element {
  const { cluster, onOpen } = props;
  if (!cluster.managed) {
    return (
      <GuardedButton
        verdict={cluster.can.adopt}
        onPress={() => onOpen(AdoptDialog)}
      >
        Adopt
      </GuardedButton>
    );
  }
  if (!cluster.can.change.allowed) {
    return <GuardedButton verdict={cluster.can.change}>Change</GuardedButton>;
  }
  return (
    <>
      {cluster.status.phase !== 'missing' && (
        <OperateMenu
          cluster={cluster}
          onChoose={action => onOpen(operationDialog(action))}
        />
      )}
      <MenuTrigger>
        <Button iconEnd={<RiArrowDownSLine aria-hidden />}>Change</Button>
        <Menu placement="bottom end">
          {menuFormsOf(cluster).map((forms, group) => (
            <Fragment key={group}>
              {group > 0 && <MenuSeparator />}
              {forms.map(({ label, icon: Icon, color, Dialog }) => (
                <MenuItem
                  key={label}
                  className={styles.entry}
                  color={color}
                  iconStart={<Icon aria-hidden />}
                  onAction={() => onOpen(Dialog)}
                >
                  {label}
                </MenuItem>
              ))}
            </Fragment>
          ))}
        </Menu>
      </MenuTrigger>
    </>
  );
}

/** Everything that can be requested for a cluster. `?resubmit=<request id>` opens that request's form. */
export function ChangeMenu({ cluster }: { cluster: Cluster }): JSX.Element {
  const [open, setOpen] = useState<{ Dialog: DialogComponent }>();
  const [params, setParams] = useSearchParams();
  const resubmit = params.get('resubmit');
  const endResubmission = (): void => {
    const rest = [...params].filter(([key]) => key !== 'resubmit');
    setParams(rest, { replace: true });
  };
  return (
    <div className={styles.buttons}>
      <Buttons cluster={cluster} onOpen={Dialog => setOpen({ Dialog })} />
      {open && (
        <open.Dialog cluster={cluster} onClose={() => setOpen(undefined)} />
      )}
      {resubmit && (
        <Resubmission
          key={resubmit}
          requestId={resubmit}
          cluster={cluster}
          onClose={endResubmission}
        />
      )}
    </div>
  );
}
