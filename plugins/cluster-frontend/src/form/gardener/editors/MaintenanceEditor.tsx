import { Flex, Switch } from '@backstage/ui';
import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { Row } from '../../inputs/layout';
import { type EditorProps, bindText } from '../../spec/editor';
import {
  type AutoUpdate,
  autoUpdatesOf,
  offsetChoices,
  offsetOf,
  timeChoices,
  withAutoUpdate,
  withBeginning,
  withOffset,
} from '../maintenance';
import { paths } from '../shoot';

const switches: { field: AutoUpdate; label: string }[] = [
  { field: 'kubernetesVersion', label: 'Install Kubernetes patch versions' },
  {
    field: 'machineImageVersion',
    label: 'Install new versions of the machine image',
  },
];

interface MaintenanceEditorProps extends EditorProps {
  /** Gardener chooses a window only for a new cluster. */
  optional?: boolean;
}

export function MaintenanceEditor(props: MaintenanceEditorProps): JSX.Element {
  const { spec, onChange, findings, optional } = props;
  const begin = bindText(props, `${paths.window}.begin`);
  const end = bindText(props, `${paths.window}.end`);

  return (
    <>
      <Row>
        <ChoiceInput
          {...begin}
          label="Window begins"
          unsetLabel={optional ? 'Chosen by Gardener' : undefined}
          choices={timeChoices(spec, 'begin')}
          onChange={time => onChange(withBeginning(spec, time))}
        />
        {(begin.value || end.value) && (
          <>
            <ChoiceInput
              {...end}
              label="Window ends"
              hint="From 30 minutes to 6 hours later."
              choices={timeChoices(spec, 'end')}
              findings={[
                ...end.findings,
                ...findings.filter(({ path }) => path === paths.window),
              ]}
            />
            <ChoiceInput
              label="Offset from UTC"
              hint="It does not follow daylight saving time."
              choices={offsetChoices}
              unlistedMark=""
              value={offsetOf(spec, 'begin')}
              onChange={offset => offset && onChange(withOffset(spec, offset))}
              findings={[]}
            />
          </>
        )}
      </Row>
      <Flex direction="column" gap="2">
        {switches.map(({ field, label }) => (
          <Switch
            key={field}
            label={label}
            isSelected={autoUpdatesOf(spec)[field]}
            onChange={on => onChange(withAutoUpdate(spec, field, on))}
          />
        ))}
      </Flex>
    </>
  );
}
