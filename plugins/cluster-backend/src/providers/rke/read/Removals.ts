import type { Finding } from '@slipway/plugin-cluster-common';
import { uniq } from 'lodash';
import { listOf } from '../../shared/suggest';

const reasons = {
  'credentials-removed': ['info', 'A spec holds no credentials or keys.'],
  'ssh-settings-removed': [
    'info',
    "Slipway signs in to nodes as its target says, and opens no file on the portal's host for a spec.",
  ],
  'addons-not-included': [
    'warning',
    "RKE would fetch those files from the portal's host, or through it. Paste their manifests into addons.",
  ],
  'bastion-left-out': [
    'warning',
    'Slipway reaches the nodes directly, and no host that a spec names.',
  ],
  'node-settings-left-out': [
    'warning',
    'A server has only its name and roles in a spec. Set labels and taints once it has joined.',
  ],
  'provider-settings-removed': [
    'info',
    'Slipway names the nodes, and sets up the cloud provider by Kubernetes version.',
  ],
} as const;

export type Reason = keyof typeof reasons;

/** Collects what is taken out of a file, for one finding for each reason. */
export class Removals {
  private readonly names = new Map<Reason, string[]>();

  add(reason: Reason, name: string): void {
    const names = this.names.get(reason) ?? [];
    names.push(name);
    this.names.set(reason, names);
  }

  findings(): Finding[] {
    return [...this.names].map(([code, names]) => {
      const [severity, why] = reasons[code];
      const message = `Took out ${listOf(uniq(names))}. ${why}`;
      return { severity, code, path: '', message };
    });
  }
}
