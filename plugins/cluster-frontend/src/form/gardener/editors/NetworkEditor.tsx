import type { JSX } from 'react';
import { ChoiceInput } from '../../inputs/ChoiceInput';
import { plainChoices } from '../../inputs/choices';
import { Row } from '../../inputs/layout';
import { TextInput } from '../../inputs/TextInput';
import { bindText } from '../../spec/editor';
import { textAt } from '../../spec/paths';
import { withNodeNetwork } from '../edits';
import { isPattern, paths, regionOf } from '../shoot';
import type { ShootEditorProps } from './props';

function OpenStackNetwork(props: ShootEditorProps): JSX.Element {
  const region = regionOf(props.spec, props.options);
  const floatingPool = {
    ...bindText(props, paths.floatingPool),
    label: 'Floating pool',
  };
  return (
    <Row>
      <TextInput
        {...bindText(props, paths.workerNetwork)}
        label="Worker subnet"
        hint="Within the node network."
      />
      {region?.floatingPools.some(isPattern) ? (
        <TextInput
          {...floatingPool}
          hint={`Must match ${region.floatingPools.join(' or ')}.`}
        />
      ) : (
        <ChoiceInput
          {...floatingPool}
          choices={region && plainChoices(region.floatingPools)}
        />
      )}
      <ChoiceInput
        {...bindText(props, paths.loadBalancer)}
        label="Load balancer provider"
        choices={region && plainChoices(region.loadBalancerProviders)}
      />
    </Row>
  );
}

export function NetworkEditor(props: ShootEditorProps): JSX.Element {
  const { spec, onChange } = props;
  return (
    <>
      <Row>
        {/* A target does not say which network extensions it has, so no other is marked. */}
        <ChoiceInput
          {...bindText(props, paths.networkType)}
          label="Network type"
          choices={plainChoices(['calico', 'cilium'])}
          unlistedMark=""
        />
        <TextInput
          {...bindText(props, paths.nodes)}
          label="Node network"
          onChange={range => onChange(withNodeNetwork(spec, range))}
        />
        <TextInput
          {...bindText(props, 'spec.networking.pods')}
          label="Pod network"
          placeholder="Chosen by Gardener"
        />
        <TextInput
          {...bindText(props, 'spec.networking.services')}
          label="Service network"
          placeholder="Chosen by Gardener"
        />
      </Row>
      {textAt(spec, paths.infrastructure) === 'openstack' && (
        <OpenStackNetwork {...props} />
      )}
    </>
  );
}
