import {
  RiCalendarEventLine,
  RiCodeSSlashLine,
  RiDeleteBinLine,
  RiKey2Line,
  RiLinkUnlinkM,
  RiPriceTag3Line,
  RiTeamLine,
  RiToolsLine,
} from '@remixicon/react';
import type { Cluster } from '@slipway/plugin-cluster-common';
import { CredentialsDialog } from './forms/CredentialsDialog';
import { DeleteDialog } from './forms/DeleteDialog';
import { EndDateDialog } from './forms/EndDateDialog';
import { EnvironmentDialog } from './forms/EnvironmentDialog';
import { HandOverDialog } from './forms/HandOverDialog';
import { ReleaseDialog } from './forms/ReleaseDialog';
import { RepairDialog } from './forms/RepairDialog';
import { SpecDialog } from './forms/SpecDialog';
import { YamlDialog } from './forms/YamlDialog';
import { providerFormsOf } from './providerForms';
import type { DialogComponent, MenuEntry } from './types';

export interface MenuForm extends MenuEntry {
  color?: 'danger';
  Dialog: DialogComponent;
}

const repairForm: MenuForm = {
  label: 'Repair',
  icon: RiToolsLine,
  Dialog: RepairDialog,
};

const credentialsForm: MenuForm = {
  label: 'Update credentials',
  icon: RiKey2Line,
  Dialog: CredentialsDialog,
};

const recordForms: MenuForm[] = [
  { label: 'End date', icon: RiCalendarEventLine, Dialog: EndDateDialog },
  { label: 'Hand over', icon: RiTeamLine, Dialog: HandOverDialog },
  { label: 'Environment', icon: RiPriceTag3Line, Dialog: EnvironmentDialog },
];

const endingForms: MenuForm[] = [
  { label: 'Release', icon: RiLinkUnlinkM, Dialog: ReleaseDialog },
  {
    label: 'Delete',
    icon: RiDeleteBinLine,
    color: 'danger',
    Dialog: DeleteDialog,
  },
];

/** The forms of a managed cluster, in the groups of its menu. */
export function menuFormsOf(cluster: Cluster): MenuForm[][] {
  if (cluster.status.phase === 'missing') return [endingForms];
  const forms = providerFormsOf(cluster);
  const specForms = forms.specForms.map((form): MenuForm => ({
    ...form,
    Dialog: props => <SpecDialog {...props} form={form} />,
  }));
  return [
    [
      ...specForms,
      { label: 'Edit YAML', icon: RiCodeSSlashLine, Dialog: YamlDialog },
      ...(forms.repairs ? [repairForm] : []),
      ...(forms.credentialsPatch ? [credentialsForm] : []),
    ],
    recordForms,
    endingForms,
  ];
}
