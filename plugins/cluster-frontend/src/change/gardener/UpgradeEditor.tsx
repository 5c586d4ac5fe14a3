import type { JSX } from 'react';
import { versionChoices } from '../../form/gardener/choices';
import { paths, profileOf } from '../../form/gardener/shoot';
import { ChoiceInput } from '../../form/inputs/ChoiceInput';
import { bindText } from '../../form/spec/editor';
import { textAt } from '../../form/spec/paths';
import type { SpecEditorProps } from '../types';
import { nextVersions } from './nextVersions';
import { WithOptions } from './WithOptions';

export function UpgradeEditor(props: SpecEditorProps): JSX.Element {
  const current = textAt(props.opened, paths.version) ?? '';
  return (
    <WithOptions {...props}>
      {options => {
        const profile = profileOf(props.opened, options);
        const next = profile && nextVersions(current, profile.versions);
        return (
          <ChoiceInput
            {...bindText(props, paths.version)}
            label="Kubernetes version"
            hint={
              next?.length === 0
                ? 'The target offers no later patch, and not the next minor version.'
                : 'A later patch or the next minor version. There is no way back.'
            }
            choices={[
              ...versionChoices(next ?? []),
              { id: current, label: `${current} · today` },
            ]}
          />
        );
      }}
    </WithOptions>
  );
}
