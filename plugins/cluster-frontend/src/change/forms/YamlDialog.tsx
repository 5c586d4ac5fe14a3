import type { JSX } from 'react';
import { useYamlDraft } from '../../form/spec/useYamlDraft';
import { YamlInput } from '../../form/spec/YamlInput';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps } from '../types';
import { useSpecEdit } from '../useSpecEdit';

export function YamlDialog(props: DialogProps): JSX.Element {
  const { spec, onChange, intent } = useSpecEdit(props);
  const draft = useYamlDraft(spec, onChange);
  return (
    <RequestDialog
      {...props}
      title={`Edit the YAML of ${props.cluster.name}`}
      intent={intent}
      incomplete={draft.problem && 'The YAML cannot be read.'}
    >
      {() => (
        <YamlInput
          draft={draft}
          description="Only the fields that you edit are sent. All others stay as they are, also if they change meanwhile."
        />
      )}
    </RequestDialog>
  );
}
