import { useApi } from '@backstage/core-plugin-api';
import type { JsonObject } from '@backstage/types';
import { Alert } from '@backstage/ui';
import { findingsOf } from '@slipway/plugin-cluster-common';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { clusterApiRef } from '../../api/clusterApiRef';
import { FindingList } from '../../plan/FindingList';
import { Failure } from '../Failure';
import { Section } from '../inputs/layout';
import { ImportInputs } from '../spec/ImportInputs';
import { isOtherKindOfFile } from '../spec/ImportSection';
import { isTooLarge, tooLarge } from '../spec/yaml';
import { withImported } from './withImported';

interface HieraImportProps {
  target: string;
  spec: JsonObject;
  /** The name is empty unless the files give the cluster a new one. */
  onImport(imported: { name: string; spec: JsonObject }): void;
}

/** The importer reads a comment that is only a file's name as the start of that file. */
async function withHeading(file: File): Promise<string> {
  if (isTooLarge(file)) throw new Error(tooLarge);
  return `---\n# ${file.name.replace(/[^\w.-]/g, '_')}\n${await file.text()}`;
}

/** Files add up in the box and are read together, since one may look up another's keys. */
export function HieraImport({
  target,
  spec,
  onImport,
}: HieraImportProps): JSX.Element {
  const api = useApi(clusterApiRef);
  const [text, setText] = useState('');
  const [last, setLast] = useState<{
    text: string;
    name: string;
    spec: JsonObject;
  }>();

  const { mutate, data, error, isPending } = useMutation({
    mutationFn: async (sources: (string | File)[]) => {
      const files = sources.filter(source => typeof source !== 'string');
      const added = await Promise.all(files.map(withHeading));
      const all = [text, ...added].filter(Boolean).join('\n');
      if (isTooLarge(all)) throw new Error(tooLarge);
      setText(all);
      // A file of another kind may hold credentials, and would spoil every later import.
      const dropFiles = (): void => setText(now => (now === all ? text : now));
      const { items, findings } = await api
        .importText({ text: all, target })
        .catch((failure: Error) => {
          if (isOtherKindOfFile(failure)) dropFiles();
          throw failure;
        });
      const item = items.find(({ provider }) => provider === 'puppet');
      if (!item) {
        dropFiles();
        throw new Error('There is no Hiera data in it.');
      }
      return { text: all, item, findings };
    },
    // The files may hold a token or keys.
    gcTime: 0,
    onSuccess: ({ text: read, item }) => {
      const earlier = last && read.startsWith(last.text) ? last : undefined;
      setLast({ ...item, text: read });
      onImport({
        name: item.name === earlier?.name ? '' : item.name,
        spec: withImported(spec, item.spec, earlier?.spec),
      });
    },
  });

  return (
    <Section
      title="Import Hiera files"
      summary="Shared files and those of hosts, in YAML"
    >
      <ImportInputs
        noun="Hiera file"
        description='Each import adds to the settings below, without secrets. Uploads add up in this box. Start a pasted file with its name, as in "# nodes/cp1.example.com.yaml".'
        multiple
        text={text}
        onChange={setText}
        isPending={isPending}
        onImport={mutate}
      />
      {error && <Failure title="Nothing was imported" error={error} />}
      {data && (
        <Alert
          role="status"
          status="success"
          icon
          title="Imported the Hiera data."
        />
      )}
      <FindingList findings={data?.findings ?? findingsOf(error)} />
    </Section>
  );
}
