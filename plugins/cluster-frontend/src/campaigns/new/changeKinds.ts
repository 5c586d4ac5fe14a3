import type { ClusterFilter } from '@slipway/plugin-cluster-common';
import type { ComponentType } from 'react';
import { AdoptionInputs } from './AdoptionInputs';
import type { ChangeKind, DraftProps } from './draft';
import { PatchInput } from './PatchInput';
import { HibernationInputs, MaintenanceInputs } from './scheduleInputs';
import { ImageInputs, UpgradeInputs } from './versionInputs';

interface KindOfChange {
  kind: ChangeKind;
  label: string;
  Inputs: ComponentType<DraftProps & { filter: ClusterFilter }>;
  /** The paths whose findings its inputs show. */
  fields: string[];
}

export const changeKinds: KindOfChange[] = [
  {
    kind: 'upgrade',
    label: 'Upgrade Kubernetes',
    Inputs: UpgradeInputs,
    fields: ['change.version'],
  },
  {
    kind: 'image',
    label: 'Update a machine image',
    Inputs: ImageInputs,
    fields: ['change.name', 'change.version'],
  },
  {
    kind: 'maintenance',
    label: 'Set the maintenance window',
    Inputs: MaintenanceInputs,
    fields: ['change.begin', 'change.end'],
  },
  {
    kind: 'hibernation',
    label: 'Set hibernation schedules',
    Inputs: HibernationInputs,
    fields: ['change.schedules'],
  },
  {
    kind: 'patch',
    label: 'Apply a patch',
    Inputs: PatchInput,
    fields: ['change.patch'],
  },
  {
    kind: 'adopt',
    label: 'Adopt',
    Inputs: AdoptionInputs,
    fields: [
      'change.owners.label',
      'change.owners.prefix',
      'change.owners.fallback',
      'change.owners.text',
    ],
  },
];
