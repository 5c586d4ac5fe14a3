import type { JsonObject, JsonValue } from '@backstage/types';
import { Text } from '@backstage/ui';
import truncate from 'lodash/truncate';
import type { JSX } from 'react';
import { Code } from '../../../ui/Code';
import { findingsAt } from '../../findings';
import { FindingNote } from '../../inputs/FindingNote';
import { Item, Row, Section } from '../../inputs/layout';
import type { EditorProps } from '../../spec/editor';
import { withValues } from '../../spec/paths';
import { hieraOf, pathOf, urlKey, versionKey } from '../hiera';
import {
  type Setting,
  type SettingGroup,
  settingGroups,
  wordsFor,
} from '../settings';
import { SettingInput } from './SettingInput';

interface ParametersEditorProps extends EditorProps {
  groups: SettingGroup[];
  /** The target's values for a new cluster. Without them, no input names a default. */
  defaults?: JsonObject;
}

const keysWithInputs = new Set([
  versionKey,
  urlKey,
  ...settingGroups.flatMap(({ settings }) => settings.map(({ key }) => key)),
]);

function Group(props: ParametersEditorProps & SettingGroup): JSX.Element {
  const { spec, findings, defaults, title, settings } = props;
  const fallbackOf = (setting: Setting): JsonValue | undefined =>
    defaults && (defaults[setting.key] ?? setting.default);
  const summary = settings.flatMap(setting => {
    const words = wordsFor(
      setting,
      hieraOf(spec)[setting.key] ?? fallbackOf(setting),
    );
    return words ? [`${setting.label}: ${words}`] : [];
  });
  return (
    <Section
      title={title}
      summary={summary.join(' · ') || 'Defaults'}
      findings={findingsAt(findings, ...settings.map(({ key }) => pathOf(key)))}
    >
      <Row>
        {settings.map(setting => (
          <SettingInput
            key={setting.key}
            {...props}
            setting={setting}
            fallback={fallbackOf(setting)}
          />
        ))}
      </Row>
    </Section>
  );
}

function OtherParameters({
  spec,
  onChange,
  findings,
}: EditorProps): JSX.Element {
  const others = Object.entries(hieraOf(spec)).filter(
    ([key]) => !keysWithInputs.has(key),
  );
  return (
    <Section
      title="Other parameters"
      summary={others.length > 0 ? `${others.length} set` : 'None'}
      findings={findingsAt(findings, ...others.map(([key]) => pathOf(key)))}
    >
      <Text as="p" color="secondary">
        Set any other parameter of the module in the YAML, under{' '}
        <Code>hiera</Code>. A host can have a <Code>hiera</Code> of its own.
      </Text>
      {others.map(([key, value]) => (
        <Item
          key={key}
          title={key}
          summary={truncate(JSON.stringify(value), { length: 80 })}
          onRemove={() =>
            onChange(withValues(spec, { [pathOf(key)]: undefined }))
          }
        >
          {findingsAt(findings, pathOf(key)).map((finding, index) => (
            <FindingNote key={index} {...finding} />
          ))}
        </Item>
      ))}
    </Section>
  );
}

/** A folded section for each group of settings, and one for the keys that have no input. */
export function ParametersEditor(props: ParametersEditorProps): JSX.Element {
  return (
    <>
      {props.groups.map(group => (
        <Group key={group.title} {...props} {...group} />
      ))}
      <OtherParameters {...props} />
    </>
  );
}
