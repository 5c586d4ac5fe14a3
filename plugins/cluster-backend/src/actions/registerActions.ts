import type {
  AuthService,
  BackstageCredentials,
  DiscoveryService,
} from '@backstage/backend-plugin-api';
import type { ActionsRegistryService } from '@backstage/backend-plugin-api/alpha';
import {
  type ClusterClient,
  environmentSchema,
  healthSchema,
  operationSchema,
  phaseSchema,
  requestPagePath,
} from '@slipway/plugin-cluster-common';
import { callAs } from '@slipway/plugin-cluster-common/internal';
import type { z as zod3 } from 'zod/v3';

type Zod = typeof zod3;

const reading = { readOnly: true, idempotent: true, destructive: false };

/** The registry takes zod 3, and Slipway's schemas are zod 4. */
function oneOf<Word extends string>(
  z: Zod,
  { options }: { options: Word[] },
): zod3.ZodEnum<[Word, ...Word[]]> {
  return z.enum(options as [Word, ...Word[]]);
}

const clusterShape = (z: Zod) => ({
  target: z.string().describe('The name of a target'),
  name: z.string().describe("The cluster's name"),
});

const intentShape = (z: Zod) => ({
  ...clusterShape(z),
  operation: oneOf(z, operationSchema).describe('What to do to the cluster'),
  owner: z
    .string()
    .optional()
    .describe("The owning group; by default the user's only group"),
  environment: oneOf(z, environmentSchema)
    .optional()
    .describe('By default development'),
  expiresAt: z.string().optional().describe('The end date, in ISO 8601'),
  spec: z
    .record(z.any())
    .optional()
    .describe("For a create: the provider's own document, such as a Shoot"),
  patch: z
    .record(z.any())
    .optional()
    .describe(
      'For an update: a JSON merge patch in which named items merge by name',
    ),
  action: z
    .string()
    .optional()
    .describe('For an operate: what to do, such as hibernate'),
});

/**
 * For MCP clients and the like. Each calls the HTTP API as its caller, so that
 * it has the same rights and limits. Voting is for people, and is not here.
 */
export function registerActions(deps: {
  actionsRegistry: ActionsRegistryService;
  appUrl: string;
  auth: AuthService;
  discovery: DiscoveryService;
}): void {
  const { actionsRegistry: registry, appUrl } = deps;
  const outputOf = async <Output>(
    credentials: BackstageCredentials,
    call: (client: ClusterClient) => Promise<Output>,
  ): Promise<{ output: Output }> => ({
    output: await callAs(credentials, deps, call),
  });

  registry.register({
    name: 'list-targets',
    title: 'List cluster targets',
    description: 'Lists the places where clusters may be made.',
    attributes: reading,
    schema: {
      input: z => z.object({}),
      output: z =>
        z.object({ items: z.array(z.any()).describe('The targets') }),
    },
    action: ({ credentials }) =>
      outputOf(credentials, async client => ({
        items: await client.listTargets(),
      })),
  });

  registry.register({
    name: 'list-clusters',
    title: 'List clusters',
    description:
      'Lists Kubernetes clusters with their owner, version and health, a page at a time.',
    attributes: reading,
    schema: {
      input: z =>
        z
          .object({
            q: z.string().describe('Part of the name'),
            target: z.string().describe('The name of a target'),
            owner: z.string().describe('The owning group'),
            environment: oneOf(z, environmentSchema).describe(
              'The environment',
            ),
            health: oneOf(z, healthSchema).describe('The health'),
            phase: oneOf(z, phaseSchema).describe('The phase'),
            version: z.string().describe('A minor, such as 1.33, or a release'),
            limit: z.number().describe('At most 500, and 50 by default'),
            cursor: z.string().describe('The nextCursor of the page before'),
          })
          .partial(),
      output: z =>
        z.object({
          items: z.array(z.any()).describe('The clusters'),
          totalItems: z.number().describe('How many match in all'),
          nextCursor: z.string().optional().describe('Set if there are more'),
        }),
    },
    action: ({ credentials, input }) =>
      outputOf(credentials, async client => {
        const { pageInfo, ...page } = await client.listClusters(input);
        return { ...page, ...pageInfo };
      }),
  });

  registry.register({
    name: 'get-cluster',
    title: 'Get a cluster',
    description: "Reads one cluster's spec, status and drift.",
    attributes: reading,
    schema: {
      input: z => z.object(clusterShape(z)),
      output: z => z.object({ cluster: z.any().describe('The cluster') }),
    },
    action: ({ credentials, input }) =>
      outputOf(credentials, async client => ({
        cluster: await client.getCluster(input),
      })),
  });

  registry.register({
    name: 'plan-change',
    title: 'Plan a change to a cluster',
    description:
      'Says what creating, changing or deleting a cluster would do and cost, and who must approve. It changes nothing.',
    attributes: reading,
    schema: {
      input: z => z.object(intentShape(z)),
      output: z =>
        z.object({
          plan: z.any().describe('With its findings, changes and digest'),
        }),
    },
    action: ({ credentials, input }) =>
      outputOf(credentials, async client => ({
        plan: await client.plan(input),
      })),
  });

  registry.register({
    name: 'request-change',
    title: 'Request a change to a cluster',
    description:
      "Files a request in the user's name. It runs once people, or a rule of the policy, have approved it.",
    // A rule may approve it at once.
    attributes: { readOnly: false, idempotent: false, destructive: true },
    schema: {
      input: z =>
        z.object({
          ...intentShape(z),
          reason: z
            .string()
            .optional()
            .describe('What the approvers should know'),
          digest: z
            .string()
            .optional()
            .describe('Of the plan. If that has changed, nothing is filed'),
        }),
      output: z =>
        z.object({
          requestId: z.string().describe("The request's id"),
          state: z.string().describe('Its state when it was filed'),
          url: z.string().describe("The request's page"),
        }),
    },
    action: ({ credentials, input }) =>
      outputOf(credentials, async client => {
        const { id, state } = await client.createRequest(input);
        return { requestId: id, state, url: appUrl + requestPagePath(id) };
      }),
  });

  registry.register({
    name: 'get-request',
    title: 'Get a cluster request',
    description: "Reads a request's state, plan, votes and steps.",
    attributes: reading,
    schema: {
      input: z =>
        z.object({ requestId: z.string().describe("The request's id") }),
      output: z => z.object({ request: z.any().describe('The request') }),
    },
    action: ({ credentials, input }) =>
      outputOf(credentials, async client => ({
        request: await client.getRequest(input.requestId),
      })),
  });
}
