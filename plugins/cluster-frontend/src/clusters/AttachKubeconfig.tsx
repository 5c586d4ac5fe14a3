import { useApi } from '@backstage/core-plugin-api';
import { Alert, Flex } from '@backstage/ui';
import { type Cluster, signalChannels } from '@slipway/plugin-cluster-common';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import type { JSX } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { Failure } from '../form/Failure';
import { FileButton } from '../form/inputs/FileButton';
import { readSecretFile } from '../form/useSecretFile';
import { GuardedButton } from '../ui/GuardedButton';
import { Hint, Inline } from '../ui/layout';

const label = 'Attach a kubeconfig';

/** Lets Slipway verify and watch a cluster that somebody else's tool deploys. */
export function AttachKubeconfig(props: {
  cluster: Cluster;
}): JSX.Element | null {
  const { target, name, can, status } = props.cluster;
  const api = useApi(clusterApiRef);
  const cache = useQueryClient();
  const { mutate, data, error, isPending } = useMutation({
    mutationFn: async (file: File) =>
      api.attachKubeconfig({ target, name }, await readSecretFile(file)),
    gcTime: 0,
    onSuccess() {
      cache.invalidateQueries({ queryKey: [signalChannels.clusters] });
    },
  });

  const isTooEarly = status.phase === 'creating' && !status.awaitsKubeconfig;
  if (!can.attach || isTooEarly) return null;
  if (!can.attach.allowed) {
    return <GuardedButton verdict={can.attach}>{label}</GuardedButton>;
  }
  return (
    <Flex direction="column" gap="2">
      <Inline>
        <FileButton
          label="Kubeconfig"
          isPending={isPending}
          onChoose={([file]) => mutate(file)}
        >
          {label}
        </FileButton>
        <Hint>
          Slipway stores it encrypted, and reads the nodes with it. It must hold
          its token or certificates itself.
        </Hint>
      </Inline>
      {error && <Failure title="Nothing was attached" error={error} />}
      {data && (
        <Alert
          role="status"
          status="success"
          icon
          title={`Attached. Slipway now reads the nodes from ${data.server}.`}
        />
      )}
    </Flex>
  );
}
