import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useClusterForm } from '../FormContext';
import { PlanStatus } from '../PlanStatus';
import { SpecViews } from './SpecViews';

interface EditorProps {
  spec: JsonObject;
  onChange: (spec: JsonObject) => void;
  findings: Finding[];
}

/** The form's spec, once it has one: in a provider's editor or as YAML, above its plan's status. */
export function DraftSpec({
  children: renderEditor,
}: {
  children: (props: EditorProps) => JSX.Element;
}): JSX.Element | null {
  const {
    values: { spec },
    setValues,
    livePlan,
  } = useClusterForm();
  const onChange = (changed: JsonObject): void => setValues({ spec: changed });
  return spec ? (
    <SpecViews
      spec={spec}
      onChange={onChange}
      footer={<PlanStatus livePlan={livePlan} />}
    >
      {renderEditor({ spec, onChange, findings: livePlan.findings })}
    </SpecViews>
  ) : null;
}
