import {
  resolveOpenShiftSpec,
  type OpenShiftSpec,
  type ResolvedOpenShiftSpec,
} from '@slipway/plugin-cluster-common/internal';
import type { ZoneRef } from '../../../connectors/google';

/** Stands for the infrastructure id in a plan, which is made before the installer has chosen one. */
export const unknownInfraId = '<infra-id>';

/** All that decides a cluster's resources. Its pools' zones are pinned. */
export interface Layout extends ResolvedOpenShiftSpec {
  name: string;
  infraId: string;
  /** A public cluster needs it. */
  publicZone?: ZoneRef;
}

export function layoutOf(
  { publicZone }: { publicZone?: ZoneRef },
  cluster: { name: string; spec: OpenShiftSpec; infraId?: string },
): Layout {
  const { name, spec, infraId = unknownInfraId } = cluster;
  return { ...resolveOpenShiftSpec(spec), name, infraId, publicZone };
}

export type Role = 'bootstrap' | 'master' | 'worker';

export function networkOf(layout: Layout): string {
  return `projects/${layout.networkProjectID}/global/networks/${layout.network}`;
}

export function subnetOf(layout: Layout, role: Role): string {
  const { networkProjectID, region, computeSubnet, controlPlaneSubnet } =
    layout;
  const name = role === 'worker' ? computeSubnet : controlPlaneSubnet;
  return `projects/${networkProjectID}/regions/${region}/subnetworks/${name}`;
}

/** One, if masters and workers share it. */
export function subnetsOf(layout: Layout): string[] {
  return [...new Set([subnetOf(layout, 'master'), subnetOf(layout, 'worker')])];
}

export function tagOf({ infraId }: Layout, role: Role): string {
  return `${infraId}-${role}`;
}

/** OpenShift gives this label the value `owned` on whatever it makes. */
export function ownerLabelOf({ infraId }: Layout): string {
  return `kubernetes-io-cluster-${infraId}`;
}

/**
 * The cluster's operators call its own routes. Through a public address they
 * would come from the NAT's, which narrow source ranges shut out.
 */
export function hasInternalIngress({ publish, sourceRanges }: Layout): boolean {
  return publish === 'Internal' || !sourceRanges.ingress.includes('0.0.0.0/0');
}

export interface Machine {
  name: string;
  zone: string;
  role: Role;
}

/** A pool's machines take its zones in turn, so scaling moves none of them. */
export function machinesOf(
  layout: Layout,
  role: 'master' | 'worker',
): Machine[] {
  const { replicas, zones } =
    role === 'master' ? layout.controlPlane : layout.workers;
  return Array.from({ length: replicas }, (_, index) => ({
    name: `${layout.infraId}-${role}-${index}`,
    zone: zones[index % zones.length],
    role,
  }));
}
