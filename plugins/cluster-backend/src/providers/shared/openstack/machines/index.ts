import type { JsonObject } from '@backstage/types';
import type {
  Change,
  Difference,
  Fact,
  Finding,
  MachinePool,
  MachineRole,
  Machines,
  Size,
} from '@slipway/plugin-cluster-common';
import type {
  Flavor,
  Image,
  OpenStackClient,
  SecurityGroup,
  Subnet,
} from '../../../../connectors/openstack';
import type { Footprint, StepContext } from '../../../provider';
import type { TargetRecords } from '../../../records';

export interface Layout {
  cluster: string;
  machines: Machines;
  /** Counts from 0. Without it, `<cluster>-<pool>-<index + 1>`. */
  nameOf?: (pool: MachinePool, index: number) => string;
}
export interface Instance {
  name: string;
  roles: MachineRole[];
  pool?: MachinePool;
}
export interface Machine extends Instance {
  id: string;
  status: string;
  address?: string;
  floatingAddress?: string;
}
export interface NamedId {
  path: string;
  id: string;
}
/** Slipway's servers are never replaced; a platform's (Rancher's) are rolled. */
export type Maker = 'slipway' | 'platform';

export interface MachinesInput extends Omit<Layout, 'machines'> {
  /** The spec's `machines`, unchecked. */
  machines: unknown;
  /** As approved, for a change. */
  previous?: Machines;
  records: TargetRecords;
  maker?: Maker;
  keyName?: string;
  /** The ids that the cloud provider's options name. */
  options?: { subnet?: NamedId; floatingNetwork?: NamedId; router?: NamedId };
}
export interface MachinesPlan {
  /** Pinned. Absent if malformed. */
  machines?: Machines;
  findings: Finding[];
  facts: Fact[];
  size?: Size;
  /** Those that are there already have an id and addresses. */
  instances: (Instance & Partial<Machine>)[];
  subnet?: Subnet;
  /** By pool name. */
  pools: Map<string, { flavor?: Flavor; image?: Image }>;
}

export declare function planMachines(
  cloud: OpenStackClient,
  input: MachinesInput,
): Promise<MachinesPlan>;
export declare function machinesOf(spec: JsonObject): Machines | undefined;
export declare function instancesOf(layout: Layout): Instance[];
export declare function footprintOf(spec: JsonObject): Footprint;
export declare function machineFacts(machines: Machines): Fact[];
/** For a difference whose address starts with `machines`. */
export declare function describeMachinesChange(
  difference: Difference,
  context: { before: Machines; after: Machines; maker?: Maker },
): Change;
/** A sentence for a delete's change: what goes and what stays. */
export declare function describeRemoval(machines: Machines): string;
/** Four lists, once for all clusters of a poll. */
export declare function surveyMachines(
  cloud: OpenStackClient,
): Promise<
  (
    clusterId: string,
    layout: Layout,
  ) => {
    found: Machine[];
    missing: Instance[];
    surplus: { id: string; name: string }[];
    size: Size;
  }
>;
export declare function ensureSecurityGroup(
  cloud: OpenStackClient,
  step: StepContext,
  layout: Layout,
): Promise<SecurityGroup>;
/** Group, ports, servers, floating IPs. Resolves to every machine, existing ones too, once all are ACTIVE. */
export declare function makeMachines(
  cloud: OpenStackClient,
  step: StepContext,
  layout: Layout,
  boot: { keyName?: string; userData?: string },
): Promise<(Machine & { address: string })[]>;
export declare function removeSurplusMachines(
  cloud: OpenStackClient,
  step: StepContext,
  layout: Layout,
): Promise<void>;
export declare function removeAllMachines(
  cloud: OpenStackClient,
  step: StepContext,
): Promise<void>;
