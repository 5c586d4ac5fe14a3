import { toError } from '@backstage/errors';
import { Text } from '@backstage/ui';
import type { ClusterFilter } from '@slipway/plugin-cluster-common';
import { type JSX, useState } from 'react';
import { DownloadButton } from '../../ui/DownloadButton';
import { findingsAt } from '../../form/findings';
import { Annotated } from '../../form/inputs/Annotated';
import { FileButton } from '../../form/inputs/FileButton';
import { FindingNote } from '../../form/inputs/FindingNote';
import { Inline } from '../../ui/layout';
import type { DraftProps } from './draft';
import { fileLimit, readOwnersFile } from './readOwnersFile';

export function OwnersFileInput(
  props: DraftProps & { filter: ClusterFilter },
): JSX.Element {
  const { draft, onChange, findings, filter } = props;
  const [problem, setProblem] = useState<string>();

  async function choose([file]: File[]): Promise<void> {
    try {
      onChange({ file: { name: file.name, text: await readOwnersFile(file) } });
      setProblem(undefined);
    } catch (error) {
      // The file before it must not be sent in its place.
      onChange({ file: undefined });
      setProblem(toError(error).message);
    }
  }

  return (
    <Annotated
      hint={`Its first row names the columns: name and owner, and if you like target and environment. Rows that the filter does not match are left out. At most ${fileLimit}.`}
      findings={findingsAt(findings, 'change.owners.text')}
    >
      {aria => (
        <Inline>
          <FileButton
            label="File of owners"
            aria-describedby={aria['aria-describedby']}
            onChoose={choose}
          >
            Choose a file
          </FileButton>
          <DownloadButton
            label="Download one to fill in"
            download={{
              fileName: 'owners.csv',
              fetch: api => api.downloadClusters({ ...filter, managed: false }),
            }}
          />
          <span role="status">
            {draft.file && <Text weight="bold">{draft.file.name}</Text>}
            {problem && <FindingNote severity="error" message={problem} />}
          </span>
        </Inline>
      )}
    </Annotated>
  );
}
