import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { bindText } from '../../spec/editor';
import { versionChoices } from '../choices';
import { paths, profileOf } from '../shoot';
import type { ShootEditorProps } from './props';

export function VersionEditor(props: ShootEditorProps): JSX.Element {
  const profile = profileOf(props.spec, props.options);
  const version = bindText(props, paths.version);
  const isMinor = profile?.versions.some(offered =>
    offered.version.startsWith(`${version.value}.`),
  );
  return (
    <ChoiceInput
      {...version}
      label="Kubernetes version"
      choices={profile && versionChoices(profile.versions)}
      unlistedMark={isMinor ? 'newest patch' : undefined}
    />
  );
}
