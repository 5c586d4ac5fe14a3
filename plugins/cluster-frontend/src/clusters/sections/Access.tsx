import { useApi } from '@backstage/core-plugin-api';
import { Button, Select, Text } from '@backstage/ui';
import { RiDownloadLine } from '@remixicon/react';
import {
  type AccessRequest,
  type Cluster,
  type Phase,
  accessRequestSchema,
} from '@slipway/plugin-cluster-common';
import { useMutation } from '@tanstack/react-query';
import { DateTime } from 'luxon';
import { type JSX, useState } from 'react';
import { clusterApiRef } from '../../api/clusterApiRef';
import { Failure } from '../../form/Failure';
import { CopyableCode } from '../../ui/FileView';
import { GuardedButton } from '../../ui/GuardedButton';
import { Hint } from '../../ui/layout';
import { saveFile } from '../../ui/saveFile';
import { Appointment } from '../../ui/Time';
import styles from './Access.module.css';

type Role = AccessRequest['role'];

const roles: { id: Role; label: string }[] = [
  { id: 'admin', label: 'Admin' },
  { id: 'viewer', label: 'Viewer' },
];

const lifetimes = [
  { id: '600', label: '10 minutes' },
  { id: '3600', label: '1 hour' },
  { id: '28800', label: '8 hours' },
];

const caveats: Partial<Record<Phase, string>> = {
  creating: 'Its API server may not answer until the cluster is created.',
  hibernated: 'Its API server does not answer until the cluster is woken.',
};

/**
 * New for each download, or the browser would rename the file and the commands
 * would find an old one. It needs no quoting in a shell.
 */
function fileNameFor(cluster: string, role: Role): string {
  const time = DateTime.now().toFormat('yyyyMMdd-HHmmss');
  return `${cluster}-${role}-${time}.kubeconfig`.replace(/[^\w.-]/g, '-');
}

function firstCommands(fileName: string): string {
  return [
    `export KUBECONFIG=~/Downloads/${fileName}`,
    'chmod 600 "$KUBECONFIG"',
    'kubectl get nodes',
    'kubectl get pods --all-namespaces',
  ].join('\n');
}

export function Access({ cluster }: { cluster: Cluster }): JSX.Element {
  const { target, name, can, status } = cluster;
  const api = useApi(clusterApiRef);
  const [role, setRole] = useState<Role>('admin');
  const [lifetime, setLifetime] = useState('3600');
  const download = useMutation({
    // What this returns is cached, so the kubeconfig is not part of it.
    async mutationFn() {
      const { kubeconfig, expiresAt } = await api.getKubeconfig(
        { target, name },
        { role, expirationSeconds: Number(lifetime) },
      );
      const fileName = fileNameFor(name, role);
      saveFile(fileName, kubeconfig);
      return { fileName, expiresAt };
    },
  });

  if (!can.access.allowed) {
    return (
      <GuardedButton
        verdict={can.access}
        iconStart={<RiDownloadLine aria-hidden />}
      >
        Download kubeconfig
      </GuardedButton>
    );
  }
  return (
    <>
      <div className={styles.choices}>
        <Select
          label="Role"
          options={roles}
          value={role}
          onChange={id => setRole(accessRequestSchema.shape.role.parse(id))}
        />
        <Select
          label="Valid for"
          options={lifetimes}
          value={lifetime}
          onChange={id => setLifetime(`${id}`)}
        />
        <Button
          iconStart={<RiDownloadLine aria-hidden />}
          isPending={download.isPending}
          onPress={() => download.mutate()}
        >
          Download kubeconfig
        </Button>
      </div>
      <Hint>
        {caveats[status.phase]} Slipway keeps no copy, and logs each download.
      </Hint>
      {download.error && (
        <Failure title="Could not get a kubeconfig" error={download.error} />
      )}
      {download.data && (
        <div role="status">
          <Text as="p">
            It works until <Appointment at={download.data.expiresAt} />. Start
            with:
          </Text>
          <CopyableCode
            label="the first commands"
            content={firstCommands(download.data.fileName)}
          />
        </div>
      )}
    </>
  );
}
