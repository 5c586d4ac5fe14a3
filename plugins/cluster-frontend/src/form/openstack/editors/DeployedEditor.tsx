import { Checkbox } from '@backstage/ui';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { Annotated } from '../../inputs/Annotated';
import { valueAt, withValues } from '../../spec/paths';
import type { OpenStackEditorProps } from './props';

export function DeployedEditor({
  spec,
  onChange,
  findings,
  distribution: { deployedPath },
}: OpenStackEditorProps): JSX.Element | null {
  if (!deployedPath) return null;
  return (
    <Annotated
      hint="The model does not record this. On a deployed cluster the change is destructive, and the plan says what to clean up."
      findings={findingsAt(findings, deployedPath)}
    >
      {aria => (
        <Checkbox
          {...aria}
          isSelected={valueAt(spec, deployedPath) === true}
          onChange={on => onChange(withValues(spec, { [deployedPath]: on }))}
        >
          Kubernetes is already deployed on these machines
        </Checkbox>
      )}
    </Annotated>
  );
}
