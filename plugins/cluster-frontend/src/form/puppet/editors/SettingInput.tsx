import type { JsonValue } from '@backstage/types';
import { Flex } from '@backstage/ui';
import dropRightWhile from 'lodash/dropRightWhile';
import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { TextInput } from '../../inputs/TextInput';
import { type EditorProps, bindText } from '../../spec/editor';
import { valueAt, withValues } from '../../spec/paths';
import { pathOf } from '../hiera';
import { type Setting, wordsFor } from '../settings';

interface SettingInputProps extends EditorProps {
  setting: Setting;
  /** What applies while the spec is silent, if that is known. */
  fallback?: JsonValue;
}

function hintOf({ hint, isFixed }: Setting): string {
  return isFixed ? `${hint} It cannot be changed later.` : hint;
}

function textsOf(value: JsonValue | undefined): string[] {
  return [value ?? []].flat().map(String);
}

function NetworksInput(props: SettingInputProps): JSX.Element {
  const { spec, onChange, findings, setting } = props;
  const path = pathOf(setting.key);
  const ranges = textsOf(valueAt(spec, path));
  const fallback = textsOf(props.fallback);
  const ofSecond = findingsAt(findings, `${path}[1]`);
  const write = (...changed: string[]): void => {
    const kept = dropRightWhile(
      [...changed, ...ranges.slice(2)],
      range => !range,
    );
    onChange(withValues(spec, { [path]: kept.length > 1 ? kept : kept[0] }));
  };
  return (
    <Flex direction="column" gap="4">
      <TextInput
        label={setting.label}
        hint={hintOf(setting)}
        placeholder={fallback[0]}
        value={ranges[0]}
        onChange={(first = '') => write(first, ranges[1] ?? '')}
        findings={findingsAt(findings, path).filter(
          finding => !ofSecond.includes(finding),
        )}
      />
      <TextInput
        label={`Second ${setting.label.toLowerCase()}`}
        hint="For dual stack: a range of the other IP family."
        placeholder={ranges.length === 0 ? fallback[1] : undefined}
        value={ranges[1]}
        onChange={(second = '') =>
          write(ranges[0] ?? fallback[0] ?? '', second)
        }
        findings={ofSecond}
      />
    </Flex>
  );
}

export function SettingInput(props: SettingInputProps): JSX.Element {
  const { spec, onChange, setting } = props;
  if (setting.kind === 'networks') return <NetworksInput {...props} />;

  const path = pathOf(setting.key);
  const text = {
    ...bindText(props, path),
    label: setting.label,
    hint: hintOf(setting),
  };
  const fallback = wordsFor(setting, props.fallback);
  if (setting.kind === 'text')
    return <TextInput {...text} placeholder={fallback} />;

  return (
    <ChoiceInput
      {...text}
      unsetLabel={fallback ? `Default (${fallback})` : 'Default'}
      // The module takes more values than these, such as a kube-proxy on each node.
      unlistedMark=""
      choices={setting.choices.map(choice => ({
        id: `${choice.value}`,
        label: choice.label,
      }))}
      onChange={id =>
        onChange(
          withValues(spec, {
            [path]: setting.choices.find(({ value }) => `${value}` === id)
              ?.value,
          }),
        )
      }
    />
  );
}
