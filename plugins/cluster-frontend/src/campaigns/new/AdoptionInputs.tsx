import { Radio, RadioGroup } from '@backstage/ui';
import {
  type ClusterFilter,
  environmentSchema,
} from '@slipway/plugin-cluster-common';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { findingsAt } from '../../form/findings';
import { ChoiceInput } from '../../form/inputs/ChoiceInput';
import { Row } from '../../form/inputs/layout';
import { TextInput } from '../../form/inputs/TextInput';
import type { DraftProps } from './draft';
import { OwnersFileInput } from './OwnersFileInput';

const environments = environmentSchema.options.map(id => ({
  id,
  label: upperFirst(id),
}));

const ruleFields = [
  {
    field: 'label',
    label: 'Label or annotation',
    hint: 'The key whose value names the group, such as owner.',
  },
  {
    field: 'prefix',
    label: 'Prefix',
    hint: 'Optional. With team-, the value a stands for team-a.',
  },
  {
    field: 'fallback',
    label: 'Owner of the rest',
    hint: 'Optional. Without it, clusters that lack the key are left out.',
  },
] as const;

export function AdoptionInputs(
  props: DraftProps & { filter: ClusterFilter },
): JSX.Element {
  const { draft, onChange, findings } = props;
  return (
    <>
      <RadioGroup
        label="Owners come from"
        orientation="horizontal"
        value={draft.ownersFrom ?? 'label'}
        onChange={from =>
          onChange({ ownersFrom: from === 'csv' ? from : 'label' })
        }
      >
        <Radio value="label">A label</Radio>
        <Radio value="csv">A CSV file</Radio>
      </RadioGroup>
      {draft.ownersFrom === 'csv' ? (
        <OwnersFileInput {...props} />
      ) : (
        <Row>
          {ruleFields.map(({ field, ...words }) => (
            <TextInput
              {...words}
              key={field}
              value={draft[field]}
              onChange={value => onChange({ [field]: value })}
              findings={findingsAt(findings, `change.owners.${field}`)}
            />
          ))}
        </Row>
      )}
      <ChoiceInput
        label="Environment"
        hint="For clusters to which neither the file nor their spec gives one."
        unsetLabel="Default"
        choices={environments}
        value={draft.environment}
        onChange={id =>
          onChange({ environment: environmentSchema.safeParse(id).data })
        }
        findings={[]}
      />
    </>
  );
}
