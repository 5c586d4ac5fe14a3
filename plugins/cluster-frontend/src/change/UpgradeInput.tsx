import type { JSX } from 'react';
import { ChoiceInput } from '../form/inputs/ChoiceInput';
import { plainChoices } from '../form/inputs/choices';
import { bindText } from '../form/spec/editor';
import { textAt } from '../form/spec/paths';
import type { SpecEditorProps } from './types';
import { nextVersions } from './nextVersions';

export function UpgradeInput(
  props: SpecEditorProps & {
    path: string;
    /** Absent until the target has answered. */
    offered: readonly string[] | undefined;
    /** Why the next minor version is left out, if it is. */
    limit?: string;
  },
): JSX.Element {
  const { path, opened, offered, limit } = props;
  const current = textAt(opened, path) ?? '';
  const next = offered && nextVersions(current, offered);
  return (
    <ChoiceInput
      {...bindText(props, path)}
      label="Kubernetes version"
      hint={
        limit ??
        (next?.length === 0
          ? 'The target offers no later patch, and not the next minor version.'
          : 'A later patch or the next minor version. There is no way back.')
      }
      choices={[
        ...plainChoices(next ?? []),
        { id: current, label: `${current} · today` },
      ]}
    />
  );
}
