import { RiExpandUpDownLine } from '@remixicon/react';
import type { JSX } from 'react';
import { CountInput } from '../../form/inputs/CountInput';
import { paths } from '../../form/openshift/paths';
import { bindNumber } from '../../form/spec/editor';
import type { ProviderForms, SpecEditorProps } from '../types';
import { within } from '../within';

function ScaleEditor(props: SpecEditorProps): JSX.Element {
  return (
    <CountInput
      {...bindNumber(props, paths.workerCount)}
      label="Workers"
      hint="With fewer, the last ones are drained and then deleted."
    />
  );
}

export const openShiftForms: ProviderForms = {
  specForms: [
    {
      label: 'Scale',
      title: 'Scale',
      icon: RiExpandUpDownLine,
      fields: within(paths.workerCount),
      Editor: ScaleEditor,
    },
  ],
  repairs: true,
};
