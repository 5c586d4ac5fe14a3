import {
  RiAddBoxLine,
  RiArrowUpCircleLine,
  RiCheckboxIndeterminateLine,
  RiEqualizerLine,
} from '@remixicon/react';
import { puppetOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import type { JSX } from 'react';
import { OptionsStatus } from '../../form/OptionsStatus';
import { ParametersEditor } from '../../form/puppet/editors/ParametersEditor';
import { pathOf, versionKey } from '../../form/puppet/hiera';
import { changeableGroups } from '../../form/puppet/settings';
import { useTargetOptions } from '../../form/useTargetOptions';
import type { ProviderForms, SpecEditorProps } from '../types';
import { UpgradeInput } from '../UpgradeInput';
import { within } from '../within';
import { AddNodesEditor } from './AddNodesEditor';
import { AdoptionEditor } from './AdoptionEditor';
import { RemoveNodesEditor } from './RemoveNodesEditor';

function UpgradeEditor(props: SpecEditorProps): JSX.Element {
  const query = useTargetOptions(props.target, puppetOptionsSchema);
  return (
    <>
      <OptionsStatus query={query} />
      <UpgradeInput
        {...props}
        path={pathOf(versionKey)}
        offered={query.data?.versions}
      />
    </>
  );
}

export const puppetForms: ProviderForms = {
  specForms: [
    {
      label: 'Add nodes',
      title: 'Add nodes to',
      icon: RiAddBoxLine,
      fields: /^hosts\[\d+\]$/,
      makes: ({ before }) => before === undefined,
      Editor: AddNodesEditor,
    },
    {
      label: 'Remove nodes',
      title: 'Remove nodes from',
      icon: RiCheckboxIndeterminateLine,
      fields: /^hosts\[\d+\]$/,
      makes: ({ after }) => after === undefined,
      Editor: RemoveNodesEditor,
    },
    {
      label: 'Upgrade Kubernetes',
      title: 'Upgrade Kubernetes on',
      icon: RiArrowUpCircleLine,
      fields: within(pathOf(versionKey)),
      Editor: UpgradeEditor,
    },
    {
      label: 'Parameters',
      title: 'Change the parameters of',
      icon: RiEqualizerLine,
      fields: within(
        ...changeableGroups.flatMap(({ settings }) =>
          settings.map(({ key }) => pathOf(key)),
        ),
      ),
      Editor: props => (
        <ParametersEditor {...props} groups={changeableGroups} />
      ),
    },
  ],
  fileAdoption: {
    label: 'Adopt from Hiera files',
    title: 'Adopt a cluster from its Hiera files',
    description:
      'Slipway records the hosts and their settings, and leaves the repository, the CAs and the token as they are. From then on, changes go through requests.',
    targetHint: "The site whose control repository has the hosts' data.",
    Editor: AdoptionEditor,
  },
};
