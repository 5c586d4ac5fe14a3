import { openStackOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import { type JSX, useEffect } from 'react';
import { findingsAt } from '../findings';
import { useClusterForm } from '../FormContext';
import { ChoiceInput } from '../inputs/ChoiceInput';
import { plainChoices } from '../inputs/choices';
import type { FormValues } from '../values';
import { useTargetOptions } from '../useTargetOptions';
import { type Folder, withCountsOf } from './edits';

function valuesFor(folder: Folder, spec: FormValues['spec']): FormValues {
  return { name: folder.name, spec: spec && withCountsOf(spec, folder) };
}

/** The `name` parameter of a Mirantis cluster, which is its folder in the model. */
export function FolderField(): JSX.Element {
  const { values, setValues, livePlan } = useClusterForm();
  const { target, name, spec } = values;
  const folders = useTargetOptions(target, openStackOptionsSchema).data
    ?.folders;

  // It waits for the spec's defaults: of two updates in one render, the first is lost.
  const only = spec && folders?.length === 1 ? folders[0] : undefined;
  useEffect(() => {
    if (only && !name) setValues(valuesFor(only, spec));
  }, [only, name, spec, setValues]);

  const named = (given?: string): Folder | undefined =>
    folders?.find(folder => folder.name === given);
  const expected = named(name)
    ?.machines.map(machine => machine.name)
    .join(', ');
  const general =
    folders?.length === 0
      ? 'The model has no free folder with a kubernetes/init.yml. Add one under classes/cluster first.'
      : 'Its folder under classes/cluster, which is also its name.';
  return (
    <ChoiceInput
      label="Cluster in the model"
      hint={expected ? `The model expects the servers ${expected}.` : general}
      choices={folders && plainChoices(folders.map(folder => folder.name))}
      value={name}
      onChange={chosen => {
        const folder = named(chosen);
        if (folder) setValues(valuesFor(folder, spec));
      }}
      findings={findingsAt(livePlan.findings, 'name')}
    />
  );
}
