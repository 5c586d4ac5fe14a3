import { useApi } from '@backstage/core-plugin-api';
import { Alert } from '@backstage/ui';
import { type ImportResult, findingsOf } from '@slipway/plugin-cluster-common';
import { useMutation } from '@tanstack/react-query';
import { type JSX, useState } from 'react';
import { clusterApiRef } from '../../api/clusterApiRef';
import { FindingList } from '../../plan/FindingList';
import { Failure } from '../Failure';
import { useClusterForm } from '../FormContext';
import { ChoiceInput } from '../inputs/ChoiceInput';
import { Section } from '../inputs/layout';
import { ImportInputs } from './ImportInputs';
import { isTooLarge, tooLarge } from './yaml';

/** Whether an import was refused as something like a kubeconfig or a clouds.yaml. */
export function isOtherKindOfFile(failure: Error): boolean {
  return findingsOf(failure).some(({ code }) =>
    ['not-a-cluster', 'nothing-to-import'].includes(code),
  );
}

interface ImportSectionProps {
  /** What the provider calls its document: "Shoot". */
  noun: string;
  formats: string;
  onImport(item: ImportResult['items'][number]): void;
}

export function ImportSection({
  noun,
  formats,
  onImport,
}: ImportSectionProps): JSX.Element {
  const api = useApi(clusterApiRef);
  const { provider, values } = useClusterForm();
  const [text, setText] = useState('');
  const [chosen, setChosen] = useState<number>();

  const { mutate, data, error, isPending } = useMutation({
    mutationFn: async (source: string | File): Promise<ImportResult> => {
      setChosen(undefined);
      if (isTooLarge(source)) throw new Error(tooLarge);
      const content = typeof source === 'string' ? source : await source.text();
      // A file fills the box, so that a refusal can be put right there, unless that would lose typed text.
      setText(typed => typed || content);
      // Text that needs no correction leaves the box, since it may hold credentials.
      const clear = (): void => setText(now => (now === content ? '' : now));
      const result = await api
        .importText({ text: content, target: values.target })
        .catch((failure: Error) => {
          if (isOtherKindOfFile(failure)) clear();
          throw failure;
        });
      clear();
      const items = result.items.filter(item => item.provider === provider);
      if (items.length === 0) throw new Error(`There is no ${noun} in it.`);
      return { ...result, items };
    },
    gcTime: 0,
    onSuccess: ({ items }) => {
      if (items.length === 1) {
        setChosen(0);
        onImport(items[0]);
      }
    },
  });

  return (
    <Section title={`Import a ${noun}`} summary={formats}>
      <ImportInputs
        noun={noun}
        description="An import takes the place of the name and of all settings below."
        text={text}
        onChange={setText}
        isPending={isPending}
        onImport={([source]) => mutate(source)}
      />
      {error && <Failure title="Nothing was imported" error={error} />}
      {data && data.items.length > 1 && (
        <ChoiceInput
          label={`${noun} to import`}
          hint={`There are ${data.items.length}, and a request is for one.`}
          choices={data.items.map(({ name }, index) => ({
            id: `${index}`,
            label: name || `${noun} ${index + 1}`,
          }))}
          value={chosen?.toString()}
          onChange={id => {
            setChosen(Number(id));
            onImport(data.items[Number(id)]);
          }}
          findings={[]}
        />
      )}
      {data && chosen !== undefined && (
        <Alert
          role="status"
          status="success"
          icon
          title={`Imported ${data.items[chosen].name || `the ${noun}`}.`}
        />
      )}
      <FindingList findings={data?.findings ?? findingsOf(error)} />
    </Section>
  );
}
