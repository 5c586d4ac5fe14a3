import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { Row } from '../../inputs/layout';
import { bindText } from '../../spec/editor';
import { paths } from '../distributions';
import { withNetworkId, withSubnet } from '../network';
import { idChoices, subnetChoices } from '../offer';
import type { OpenStackEditorProps } from './props';

export function NetworkEditor(props: OpenStackEditorProps): JSX.Element {
  const { spec, onChange, distribution, offer } = props;
  const subnet = bindText(props, paths.subnet);
  const subnets = offer && subnetChoices(offer);
  const route = subnets?.find(({ id }) => id === subnet.value)?.description;
  return (
    <Row>
      <ChoiceInput
        {...subnet}
        label="Subnet"
        hint={route ? `${route}.` : 'Where the nodes get their addresses.'}
        choices={subnets}
        onChange={id =>
          offer && onChange(withSubnet(spec, distribution, offer, id))
        }
      />
      <ChoiceInput
        {...bindText(props, paths.floatingNetwork)}
        label="Floating network"
        hint="Where new servers and load balancers get their floating IPs."
        unsetLabel="None"
        choices={offer && idChoices(offer.externalNetworks)}
        onChange={id =>
          onChange(withNetworkId(spec, distribution, 'floatingNetwork', id))
        }
      />
    </Row>
  );
}
