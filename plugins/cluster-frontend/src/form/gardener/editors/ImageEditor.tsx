import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { bindText } from '../../spec/editor';
import { textAt } from '../../spec/paths';
import { versionChoices } from '../choices';
import { withImage } from '../edits';
import { imagesFor, profileOf } from '../shoot';
import type { PoolEditorProps } from './props';

interface ImageEditorProps extends PoolEditorProps {
  /** Gardener chooses only for a new pool: one that exists keeps its image. */
  optional?: boolean;
}

export function ImageEditor(props: ImageEditorProps): JSX.Element {
  const { spec, onChange, options, pool, optional } = props;
  const profile = profileOf(spec, options);
  const image = bindText(props, `${pool}.machine.image.name`);
  const images =
    profile && imagesFor(profile, textAt(spec, `${pool}.machine.architecture`));
  const versions = images?.find(({ name }) => name === image.value)?.versions;
  return (
    <>
      <ChoiceInput
        {...image}
        label="Image"
        unsetLabel={optional ? 'Chosen by Gardener' : undefined}
        choices={images && plainChoices(images.map(({ name }) => name))}
        onChange={name => onChange(withImage(spec, pool, name, profile))}
        findings={[
          ...image.findings,
          ...props.findings.filter(
            ({ path }) => path === `${pool}.machine.image`,
          ),
        ]}
      />
      <ChoiceInput
        {...bindText(props, `${pool}.machine.image.version`)}
        label="Image version"
        unsetLabel={optional ? 'Newest' : undefined}
        choices={versions && versionChoices(versions)}
      />
    </>
  );
}
