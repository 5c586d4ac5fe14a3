import type { JSX } from 'react';
import { findingsAt } from '../../findings';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { Row } from '../../inputs/layout';
import { bindText } from '../../spec/editor';
import { textAt } from '../../spec/paths';
import { referenceId } from '../choices';
import { withBinding, withProfile, withRegion } from '../edits';
import {
  bindingReference,
  bindingsFor,
  paths,
  profileOf,
  profileReference,
} from '../shoot';
import type { ShootEditorProps } from './props';

export function InfrastructureEditor(props: ShootEditorProps): JSX.Element {
  const { spec, onChange, options, findings } = props;
  const infrastructure = textAt(spec, paths.infrastructure);
  const profiles = options?.profiles.filter(
    ({ type }) => type === (infrastructure ?? type),
  );
  const bindings = options && bindingsFor(infrastructure, options);
  const regions = profileOf(spec, options)?.regions;
  const [profile, binding] = [profileReference(spec), bindingReference(spec)];

  return (
    <Row>
      <ChoiceInput
        label="Cloud profile"
        hint="For another infrastructure, import a Shoot."
        choices={profiles && plainChoices(profiles.map(referenceId))}
        value={profile && referenceId(profile)}
        onChange={id => {
          const chosen = profiles?.find(offered => referenceId(offered) === id);
          if (chosen) onChange(withProfile(spec, chosen));
        }}
        findings={findingsAt(
          findings,
          paths.profile,
          paths.profileName,
          paths.infrastructure,
        )}
      />
      <ChoiceInput
        {...bindText(props, paths.region)}
        label="Region"
        choices={regions && plainChoices(regions.map(({ name }) => name))}
        onChange={id => {
          const chosen = regions?.find(({ name }) => name === id);
          if (chosen) onChange(withRegion(spec, chosen));
        }}
      />
      <ChoiceInput
        label="Credentials"
        hint="The cloud account that the nodes run in."
        choices={bindings && plainChoices(bindings.map(referenceId))}
        value={binding && referenceId(binding)}
        onChange={id => {
          const chosen = bindings?.find(offered => referenceId(offered) === id);
          if (chosen) onChange(withBinding(spec, chosen));
        }}
        findings={findingsAt(
          findings,
          paths.credentialsBinding,
          paths.secretBinding,
        )}
      />
    </Row>
  );
}
