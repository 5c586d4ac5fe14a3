import {
  RiArrowUpCircleLine,
  RiCloudLine,
  RiExpandUpDownLine,
  RiStackLine,
} from '@remixicon/react';
import { openStackOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { ReactNode } from 'react';
import {
  type Distribution,
  distributions,
} from '../../form/openstack/distributions';
import { CloudOptionsEditor } from '../../form/openstack/editors/CloudOptionsEditor';
import { MachinesEditor } from '../../form/openstack/editors/MachinesEditor';
import type { OpenStackEditorProps } from '../../form/openstack/editors/props';
import { OptionsStatus } from '../../form/OptionsStatus';
import { useTargetOptions } from '../../form/useTargetOptions';
import type { ProviderForms, SpecEditorProps, SpecForm } from '../types';
import { within } from '../within';
import { ScaleEditor } from './ScaleEditor';
import { UpgradeEditor } from './UpgradeEditor';

/** Asks what the target offers. Without an answer, the inputs still show today's values. */
function withOffer(
  distribution: Distribution,
  inputs: (props: OpenStackEditorProps & SpecEditorProps) => ReactNode,
): SpecForm['Editor'] {
  return function Editor(props) {
    const query = useTargetOptions(props.target, openStackOptionsSchema);
    return (
      <>
        <OptionsStatus query={query} />
        {inputs({ ...props, distribution, offer: query.data })}
      </>
    );
  };
}

function nodeForms(distribution: Distribution): SpecForm[] {
  const { versionPath } = distribution;
  // A spec without a version is deployed by another tool, which also decides the nodes.
  if (!versionPath) return [];
  return [
    {
      label: 'Scale',
      title: 'Scale',
      icon: RiExpandUpDownLine,
      fields: /^machines\.pools\[\d+\]\.count$/,
      Editor: ScaleEditor,
    },
    {
      label: 'Add or remove machines',
      title: 'Change the machines of',
      icon: RiStackLine,
      fields: within('machines.pools', 'machines.servers'),
      Editor: withOffer(distribution, props => <MachinesEditor {...props} />),
    },
    {
      label: 'Upgrade Kubernetes',
      title: 'Upgrade Kubernetes on',
      icon: RiArrowUpCircleLine,
      fields: within(versionPath),
      Editor: withOffer(distribution, props => (
        <UpgradeEditor {...props} path={versionPath} />
      )),
    },
  ];
}

const rkeOnly: Partial<ProviderForms> = {
  repairs: true,
  fileAdoption: {
    label: 'Adopt from a state file',
    title: 'Adopt a cluster from its state file',
    description:
      'Slipway takes over the file, and leaves the cluster as it is. From then on, changes go through requests.',
    targetHint: "The project that has the cluster's servers.",
  },
};

function formsOf(provider: string, distribution: Distribution): ProviderForms {
  const options: SpecForm = {
    label: 'Cloud provider options',
    title: 'Change the cloud provider of',
    icon: RiCloudLine,
    fields: within(distribution.optionsPath),
    Editor: withOffer(distribution, props => <CloudOptionsEditor {...props} />),
  };
  return {
    specForms: [...nodeForms(distribution), options],
    ...(provider === 'rke' && rkeOnly),
    ...(provider === 'mirantis' && { credentialsPatch: { _param: {} } }),
  };
}

/** By provider. */
export const openStackForms = Object.entries(distributions).map(
  ([provider, distribution]) =>
    [provider, formsOf(provider, distribution)] as const,
);
