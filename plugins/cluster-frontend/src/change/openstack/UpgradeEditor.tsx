import type { JSX } from 'react';
import { ChoiceInput } from '../../form/inputs/ChoiceInput';
import { plainChoices } from '../../form/inputs/choices';
import type { OpenStackEditorProps } from '../../form/openstack/editors/props';
import { bindText } from '../../form/spec/editor';
import { textAt } from '../../form/spec/paths';
import type { SpecEditorProps } from '../types';
import { nextVersions } from './nextVersions';

export function UpgradeEditor(
  props: OpenStackEditorProps & SpecEditorProps & { path: string },
): JSX.Element {
  const { path, opened, offer } = props;
  const current = textAt(opened, path) ?? '';
  const next = offer && nextVersions(current, offer.versions);
  return (
    <ChoiceInput
      {...bindText(props, path)}
      label="Kubernetes version"
      hint={
        next?.length === 0
          ? 'The target offers no later patch, and not the next minor version.'
          : 'A later patch or the next minor version. There is no way back.'
      }
      choices={[
        ...plainChoices(next ?? []),
        { id: current, label: `${current} · today` },
      ]}
    />
  );
}
