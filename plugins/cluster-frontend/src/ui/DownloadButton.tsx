import { useApi } from '@backstage/core-plugin-api';
import { Text } from '@backstage/ui';
import { RiDownloadLine } from '@remixicon/react';
import type { ClusterClient, Verdict } from '@slipway/plugin-cluster-common';
import { useMutation } from '@tanstack/react-query';
import type { JSX } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { explainFailure } from '../api/failures';
import { GuardedButton } from './GuardedButton';
import { Inline } from './layout';
import { saveFile } from './saveFile';

export interface Download {
  fileName: string;
  fetch(api: ClusterClient): Promise<Response>;
}

export function DownloadButton(props: {
  label: string;
  download: Download;
  verdict?: Verdict;
}): JSX.Element {
  const { label, download, verdict = { allowed: true } } = props;
  const api = useApi(clusterApiRef);
  const { mutate, isPending, error } = useMutation({
    // As bytes, since a signature holds for those alone.
    mutationFn: async () =>
      saveFile(download.fileName, await (await download.fetch(api)).blob()),
  });
  return (
    <Inline>
      <GuardedButton
        verdict={verdict}
        variant="secondary"
        iconStart={<RiDownloadLine aria-hidden />}
        isPending={isPending}
        onPress={() => mutate()}
      >
        {label}
      </GuardedButton>
      {error && (
        <Text role="alert" color="danger">
          Nothing was saved. {explainFailure(error)}
        </Text>
      )}
    </Inline>
  );
}
