import {
  RiArrowUpCircleLine,
  RiCpuLine,
  RiExpandUpDownLine,
  RiMoonLine,
  RiShieldCheckLine,
  RiStackLine,
  RiToolsLine,
} from '@remixicon/react';
import { removeDeletionConfirmation } from '@slipway/plugin-cluster-common/internal';
import { AvailabilityEditor } from '../../form/gardener/editors/ControlPlaneEditor';
import { MaintenanceEditor } from '../../form/gardener/editors/MaintenanceEditor';
import type { ProviderForms } from '../types';
import { MachinesEditor } from './MachinesEditor';
import { PoolListEditor } from './PoolListEditor';
import { ScaleEditor } from './ScaleEditor';
import { SchedulesEditor } from './SchedulesEditor';
import { UpgradeEditor } from './UpgradeEditor';

export const gardenerForms: ProviderForms = {
  specForms: [
    {
      label: 'Scale',
      title: 'Scale',
      icon: RiExpandUpDownLine,
      fields: /^spec\.provider\.workers\[\d+\]\.(minimum|maximum)$/,
      Editor: ScaleEditor,
    },
    {
      label: 'Add or remove a pool',
      title: 'Add or remove a pool of',
      icon: RiStackLine,
      fields: /^spec\.provider\.workers\[\d+\]$/,
      Editor: PoolListEditor,
    },
    {
      label: 'Machine type or image',
      title: 'Change the machines of',
      icon: RiCpuLine,
      fields: /^spec\.provider\.workers\[\d+\]\.machine\./,
      Editor: MachinesEditor,
    },
    {
      label: 'Upgrade Kubernetes',
      title: 'Upgrade Kubernetes on',
      icon: RiArrowUpCircleLine,
      fields: /^spec\.kubernetes\.version$/,
      Editor: UpgradeEditor,
    },
    {
      label: 'Maintenance window',
      title: 'Change the maintenance of',
      icon: RiToolsLine,
      fields: /^spec\.maintenance($|\.timeWindow|\.autoUpdate)/,
      Editor: MaintenanceEditor,
    },
    {
      label: 'Hibernation schedule',
      title: 'Change the hibernation schedule of',
      icon: RiMoonLine,
      fields: /^spec\.hibernation($|\.schedules)/,
      Editor: SchedulesEditor,
    },
    {
      label: 'High availability',
      title: 'Change the availability of',
      icon: RiShieldCheckLine,
      fields: /^spec\.controlPlane($|\.highAvailability)/,
      Editor: AvailabilityEditor,
    },
  ],
  adoptionOffer: {
    findingCode: 'deletion-confirmed',
    action: removeDeletionConfirmation,
    label:
      'Take off the deletion confirmation, so that it guards the cluster again',
  },
};
