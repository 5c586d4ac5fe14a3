import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { type Choice, plainChoices } from '../../inputs/choices';
import { CountInput } from '../../inputs/CountInput';
import { TextInput } from '../../inputs/TextInput';
import { bindNumber, bindText } from '../../spec/editor';
import { withValues } from '../../spec/paths';
import type { PlacedOption } from '../distributions';
import { idChoices, subnetChoices } from '../offer';
import type { OpenStackEditorProps } from './props';

const switchChoices = [
  { id: 'true', label: 'On' },
  { id: 'false', label: 'Off' },
];

const offered: Record<
  NonNullable<PlacedOption['idOf']>,
  (offer: OpenStackOptions) => Choice[]
> = {
  subnet: subnetChoices,
  network: ({ subnets }) => idChoices(subnets.map(({ network }) => network)),
  'external-network': ({ externalNetworks }) => idChoices(externalNetworks),
  router: ({ routers }) => idChoices(routers),
};

/** The target does not list the subnets of external networks. */
const typedIds = ['floating-subnet-id'];

export function CloudOptionInput(
  props: OpenStackEditorProps & { option: PlacedOption },
): JSX.Element {
  const { spec, onChange, offer } = props;
  const { key, label, path, type, help, choices, idOf, defaultsOn } =
    props.option;
  const text = { ...bindText(props, path), label, hint: help };

  if (type === 'integer') {
    return <CountInput {...text} {...bindNumber(props, path)} />;
  }
  if (type === 'boolean') {
    return (
      <ChoiceInput
        {...text}
        unsetLabel={`Default (${defaultsOn ? 'on' : 'off'})`}
        choices={switchChoices}
        onChange={id =>
          onChange(withValues(spec, { [path]: id && id === 'true' }))
        }
      />
    );
  }
  if (choices) {
    return (
      <ChoiceInput
        {...text}
        unsetLabel="Default"
        choices={plainChoices(choices)}
      />
    );
  }
  if (idOf && !typedIds.includes(key)) {
    return (
      <ChoiceInput
        {...text}
        unsetLabel="Default"
        choices={offer && offered[idOf](offer)}
      />
    );
  }
  return <TextInput {...text} />;
}
