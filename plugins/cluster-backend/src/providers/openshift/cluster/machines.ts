import { compact } from 'lodash';
import { z } from 'zod';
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

const linkPattern = /projects\/([^/]+)\/zones\/([^/]+)\/instances\/([^/]+)$/;

const instanceSchema = z.object({
  selfLink: z.string().regex(linkPattern),
  creationTimestamp: z.string(),
  networkInterfaces: z
    .array(
      z.object({
        networkIP: z.string().optional(),
        accessConfigs: z
          .array(z.object({ natIP: z.string().optional() }))
          .default([]),
      }),
    )
    .default([]),
});

/** From an instance as the Compute API gives it. */
export function machineOf(instance: unknown): Machine {
  const { selfLink, creationTimestamp, networkInterfaces } =
    instanceSchema.parse(instance);
  const [, project, zone, name] = linkPattern.exec(selfLink)!;
  const addresses = networkInterfaces.flatMap(({ networkIP, accessConfigs }) =>
    compact([networkIP, ...accessConfigs.map(({ natIP }) => natIP)]),
  );
  return { project, zone, name, createdAt: creationTimestamp, addresses };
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
