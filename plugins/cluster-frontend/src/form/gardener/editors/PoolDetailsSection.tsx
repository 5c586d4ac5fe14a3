import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { Row, Section } from '../../inputs/layout';
import { TextInput } from '../../inputs/TextInput';
import { bindText } from '../../spec/editor';
import { withValues } from '../../spec/paths';
import { countOrShare } from '../edits';
import { profileOf } from '../shoot';
import { ImageEditor } from './ImageEditor';
import type { PoolEditorProps } from './props';

const fields = [
  'name',
  'machine.image',
  'machine.architecture',
  'cri',
  'volume',
  'maxSurge',
  'maxUnavailable',
];
const rollingLimits = {
  maxSurge: 'Extra nodes in an update',
  maxUnavailable: 'Unavailable nodes in an update',
};

export function PoolDetailsSection(props: PoolEditorProps): JSX.Element {
  const { spec, onChange, options, findings, pool } = props;
  const field = (path: string): ReturnType<typeof bindText> =>
    bindText(props, `${pool}.${path}`);
  const profile = profileOf(spec, options);
  const [image, version, size] = [
    'machine.image.name',
    'machine.image.version',
    'volume.size',
  ].map(field);

  return (
    <Section
      title="Name, image and volume"
      summary={[
        image.value ?? 'Default image',
        version.value,
        size.value && `· ${size.value}`,
      ]
        .filter(Boolean)
        .join(' ')}
      findings={findingsAt(findings, ...fields.map(path => `${pool}.${path}`))}
    >
      <Row>
        <TextInput
          {...field('name')}
          label="Pool name"
          hint="At most 15 characters."
        />
        <ImageEditor {...props} optional />
      </Row>
      <Row>
        <TextInput
          {...size}
          label="Volume size"
          hint="Such as 50Gi. Empty for the machine's own disk."
        />
        <ChoiceInput
          {...field('volume.type')}
          label="Volume type"
          unsetLabel="Default"
          choices={profile && plainChoices(profile.volumeTypes)}
        />
        <ChoiceInput
          {...field('machine.architecture')}
          label="Architecture"
          unsetLabel="Default"
          choices={plainChoices(['amd64', 'arm64'])}
        />
      </Row>
      <Row>
        {Object.entries(rollingLimits).map(([path, label]) => (
          <TextInput
            {...field(path)}
            key={path}
            label={label}
            hint={`${path}: a count, or a share such as 25%.`}
            onChange={text =>
              onChange(
                withValues(spec, { [`${pool}.${path}`]: countOrShare(text) }),
              )
            }
          />
        ))}
        <ChoiceInput
          {...field('cri.name')}
          label="Container runtime"
          unsetLabel="Default"
          choices={plainChoices(['containerd'])}
        />
      </Row>
    </Section>
  );
}
