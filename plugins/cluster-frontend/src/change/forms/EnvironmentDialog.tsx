import type { Environment } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { findingsAt } from '../../form/findings';
import { EnvironmentInput } from '../../form/inputs/EnvironmentInput';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';

export function EnvironmentDialog(props: DialogProps): JSX.Element {
  const { cluster, earlier } = props;
  const [opened] = useState(cluster.environment);
  const [environment, setEnvironment] = useState<Environment | undefined>(
    earlier?.intent.environment ?? opened,
  );
  return (
    <RequestDialog
      {...props}
      title={`Change the environment of ${cluster.name}`}
      description="This is how Slipway counts the cluster. Its settings stay as they are."
      intent={
        environment === opened
          ? undefined
          : { operation: 'update', environment }
      }
    >
      {findings => (
        <EnvironmentInput
          target={cluster.target}
          value={environment}
          onChange={setEnvironment}
          findings={findingsAt(findings, 'environment')}
        />
      )}
    </RequestDialog>
  );
}
