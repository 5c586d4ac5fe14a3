import type { Campaign } from '@slipway/plugin-cluster-common';

/** One line, for lists and notifications. */
export function describeChange(change: Campaign['change']): string {
  switch (change.kind) {
    case 'upgrade':
      return `Upgrade to ${change.version}`;
    case 'image':
      return `Update ${change.name} to ${change.version}`;
    case 'maintenance':
      return `Set the maintenance window to ${change.begin}–${change.end} UTC`;
    case 'hibernation':
      return `${change.schedules.length > 0 ? 'Replace' : 'Remove'} the hibernation schedules`;
    case 'patch':
      return 'Apply a patch';
    default:
      return change.owners?.from === 'label'
        ? `Adopt, with owners from the label ${change.owners.label}`
        : 'Adopt, with owners from a file';
  }
}
