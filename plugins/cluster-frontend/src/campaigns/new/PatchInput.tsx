import { TextAreaField } from '@backstage/ui';
import type { JSX } from 'react';
import { findingsAt } from '../../form/findings';
import formStyles from '../../form/form.module.css';
import { Annotated } from '../../form/inputs/Annotated';
import type { DraftProps } from './draft';

export function PatchInput(props: DraftProps): JSX.Element {
  const { draft, onChange, findings } = props;
  return (
    <Annotated
      hint="It is merged into each cluster's spec. Named items of a list merge by name, and null removes a field."
      findings={findingsAt(findings, 'change.patch')}
    >
      {aria => (
        <TextAreaField
          {...aria}
          label="Patch as YAML"
          className={formStyles.code}
          rows={10}
          spellCheck="false"
          placeholder={
            'spec:\n  maintenance:\n    autoUpdate:\n      kubernetesVersion: true'
          }
          value={draft.patch ?? ''}
          onChange={patch => onChange({ patch })}
        />
      )}
    </Annotated>
  );
}
