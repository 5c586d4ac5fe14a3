import { Flex, Switch } from '@backstage/ui';
import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { Row } from '../../inputs/layout';
import { type EditorProps, bindText } from '../../spec/editor';
import { valueAt, withValues } from '../../spec/paths';
import {
  offsetChoices,
  offsetOf,
  timeChoices,
  withBeginning,
  withOffset,
} from '../maintenance';
import { paths } from '../shoot';

const autoUpdates = {
  'spec.maintenance.autoUpdate.kubernetesVersion':
    'Install Kubernetes patch versions',
  'spec.maintenance.autoUpdate.machineImageVersion':
    'Install new versions of the machine image',
};

export function MaintenanceEditor(props: EditorProps): JSX.Element {
  const { spec, onChange, findings } = props;
  const begin = bindText(props, `${paths.window}.begin`);
  const end = bindText(props, `${paths.window}.end`);
  const isOn = (path: string): boolean => valueAt(spec, path) !== false;
  // Both are written, since Gardener's schema wants kubernetesVersion in every such block.
  const switches = Object.fromEntries(
    Object.keys(autoUpdates).map(path => [path, isOn(path)]),
  );

  return (
    <>
      <Row>
        <ChoiceInput
          {...begin}
          label="Window begins"
          unsetLabel="Chosen by Gardener"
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
        {Object.entries(autoUpdates).map(([path, label]) => (
          <Switch
            key={path}
            label={label}
            isSelected={isOn(path)}
            onChange={on =>
              onChange(withValues(spec, { ...switches, [path]: on }))
            }
          />
        ))}
      </Flex>
    </>
  );
}
