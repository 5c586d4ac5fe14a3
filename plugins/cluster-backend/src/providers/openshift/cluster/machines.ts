import type { WorkloadNode } from '../../shared/workload';

export interface MachineRef {
  project: string;
  zone: string;
  name: string;
}

/** A master or worker that Slipway made, as Google describes it. Never take this from the cluster. */
export interface Machine extends MachineRef {
  createdAt: string;
  addresses: string[];
}

/** Which of them its Node takes depends on the release and on the project's DNS setting. */
export function hostNamesOf({ project, zone, name }: MachineRef): string[] {
  return [
    name,
    `${name}.c.${project}.internal`,
    `${name}.${zone}.c.${project}.internal`,
  ];
}

export function nodeOf(
  machine: MachineRef,
  nodes: WorkloadNode[],
): WorkloadNode | undefined {
  const names = hostNamesOf(machine);
  return nodes.find(({ name }) => names.includes(name));
}
