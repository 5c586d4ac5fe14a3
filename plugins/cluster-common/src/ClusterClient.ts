import { ResponseError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import { z } from 'zod';
import {
  type AuditEntry,
  auditEntrySchema,
  type AuditFilter,
  type AuditQuery,
  type Report,
  type ReportFilter,
  type ReportQuery,
  reportSchema,
  type Verification,
  verificationSchema,
} from './schemas/audit';
import { type Profile, profileSchema } from './schemas/caller';
import {
  type Campaign,
  type CampaignMember,
  campaignMemberSchema,
  type CampaignQuery,
  campaignSchema,
  type CampaignSummary,
  campaignSummarySchema,
  type MemberQuery,
  type NewCampaign,
  type PlanGroup,
  planGroupSchema,
} from './schemas/campaign';
import {
  type Cluster,
  type ClusterFilter,
  type ClusterOrder,
  type ClusterQuery,
  type ClusterRef,
  type ClusterSummary,
  clusterSchema,
  clusterSummarySchema,
} from './schemas/cluster';
import {
  type BudgetLine,
  budgetLineSchema,
  type BudgetQuery,
} from './schemas/cost';
import { type Finding, findingSchema } from './schemas/finding';
import { type ImportResult, importResultSchema } from './schemas/imports';
import { jsonObjectSchema } from './schemas/json';
import {
  type Access,
  type AccessRequest,
  accessSchema,
  type ClusterExport,
  exportSchema,
  type Outlook,
  outlookSchema,
} from './schemas/lifecycle';
import { type Overview, overviewSchema } from './schemas/overview';
import { type Page, pageSchema } from './schemas/page';
import { type Plan, planSchema } from './schemas/plan';
import {
  type ClusterRequest,
  type Confirmation,
  type NewRequest,
  type PlanRequest,
  type RequestQuery,
  type RequestSummary,
  type StepProgress,
  clusterRequestSchema,
  requestSummarySchema,
  stepProgressSchema,
} from './schemas/request';
import {
  type ClusterEndpoint,
  clusterEndpointSchema,
  type Target,
  type TargetCheckup,
  targetCheckupSchema,
  targetSchema,
} from './schemas/target';

/** @public */
export interface ClusterClientOptions {
  discoveryApi: { getBaseUrl(pluginId: string): Promise<string> };
  /** The default is the global `fetch`. */
  fetchApi?: { fetch: typeof fetch };
  /** Asked before each call. For backends, whose `fetch` adds no token. */
  getToken?: () => Promise<{ token: string }>;
}

const clusterPageSchema = pageSchema(clusterSummarySchema);
const requestPageSchema = pageSchema(requestSummarySchema);
const auditPageSchema = pageSchema(auditEntrySchema);
const campaignPageSchema = pageSchema(campaignSummarySchema);
const memberPageSchema = pageSchema(campaignMemberSchema);
const groupPageSchema = pageSchema(planGroupSchema);
const budgetListSchema = z.object({ items: z.array(budgetLineSchema) });
const targetListSchema = z.object({ items: z.array(targetSchema) });
const endpointListSchema = z.object({ items: z.array(clusterEndpointSchema) });
const refusalSchema = z.object({ findings: z.array(findingSchema) });

/**
 * The findings behind a refusal from {@link ClusterClient}, if it has any.
 *
 * @public
 */
export function findingsOf(error: unknown): Finding[] {
  return error instanceof ResponseError
    ? (refusalSchema.safeParse(error.body).data?.findings ?? [])
    : [];
}

function route(...segments: string[]): string {
  return segments.map(segment => `/${encodeURIComponent(segment)}`).join('');
}

function search(
  query: Record<string, string | number | boolean | undefined>,
): string {
  const given = Object.entries(query).filter(
    ([, value]) => value !== undefined && value !== '',
  );
  return `?${new URLSearchParams(given.map(([key, value]) => [key, `${value}`]))}`;
}

/**
 * The typed client of `/api/cluster`. A refusal throws a `ResponseError`.
 *
 * @public
 */
export class ClusterClient {
  constructor(private readonly options: ClusterClientOptions) {}

  getCaller(): Promise<Profile> {
    return this.call(profileSchema, '/me');
  }

  async listTargets(): Promise<Target[]> {
    return (await this.call(targetListSchema, '/targets')).items;
  }

  /** Each provider has its own schema for the answer. */
  getTargetOptions(target: string): Promise<JsonObject> {
    return this.call(jsonObjectSchema, route('targets', target, 'options'));
  }

  /** Asks the target now. For approvers. */
  checkTarget(target: string): Promise<TargetCheckup> {
    return this.call(targetCheckupSchema, route('targets', target, 'check'));
  }

  /** Of the target's clusters whose API server and its CA are known. */
  async listEndpoints(target: string): Promise<ClusterEndpoint[]> {
    const path = route('targets', target, 'endpoints');
    return (await this.call(endpointListSchema, path)).items;
  }

  importText(input: { text: string; target?: string }): Promise<ImportResult> {
    return this.call(importResultSchema, '/imports', input);
  }

  plan(intent: PlanRequest): Promise<Plan> {
    return this.call(planSchema, '/plans', intent);
  }

  createRequest(request: NewRequest): Promise<ClusterRequest> {
    return this.call(clusterRequestSchema, '/requests', request);
  }

  listRequests(query: RequestQuery = {}): Promise<Page<RequestSummary>> {
    return this.call(requestPageSchema, `/requests${search(query)}`);
  }

  getRequest(id: string): Promise<ClusterRequest> {
    return this.call(clusterRequestSchema, route('requests', id));
  }

  approve(
    id: string,
    vote: { digest: string; comment?: string },
  ): Promise<ClusterRequest> {
    return this.decide(id, 'approve', vote);
  }

  reject(id: string, vote: { comment: string }): Promise<ClusterRequest> {
    return this.decide(id, 'reject', vote);
  }

  comment(id: string, body: { comment: string }): Promise<ClusterRequest> {
    return this.decide(id, 'comments', body);
  }

  cancel(id: string): Promise<ClusterRequest> {
    return this.decide(id, 'cancel');
  }

  /** Takes the request's `confirmation` as it was read, and is refused if that has changed. */
  confirm(id: string, body: Confirmation): Promise<ClusterRequest> {
    return this.decide(id, 'confirm', body);
  }

  retry(id: string): Promise<ClusterRequest> {
    return this.decide(id, 'retry');
  }

  /** Runs a pending request without its votes. For the emergency group only. */
  runAsEmergency(
    id: string,
    body: { digest: string; reason: string },
  ): Promise<ClusterRequest> {
    return this.decide(id, 'emergency', body);
  }

  reviewEmergency(
    id: string,
    body: { comment: string },
  ): Promise<ClusterRequest> {
    return this.decide(id, 'emergency-review', body);
  }

  async listBudgets(query: BudgetQuery): Promise<BudgetLine[]> {
    return (await this.call(budgetListSchema, `/budgets${search(query)}`))
      .items;
  }

  /** Newest first. */
  listAuditEntries(query: AuditQuery = {}): Promise<Page<AuditEntry>> {
    return this.call(auditPageSchema, `/audit/entries${search(query)}`);
  }

  /** One row for each change, newest first. */
  getAuditReport(query: ReportQuery = {}): Promise<Report> {
    return this.call(reportSchema, `/audit/report${search(query)}`);
  }

  verifyAudit(): Promise<Verification> {
    return this.call(verificationSchema, '/audit/verify');
  }

  downloadAuditEntries(filter: AuditFilter = {}): Promise<Response> {
    return this.send(`/audit/entries.csv${search(filter)}`);
  }

  downloadAuditReport(filter: ReportFilter = {}): Promise<Response> {
    return this.send(`/audit/report.csv${search(filter)}`);
  }

  /** The whole log as JSON Lines, ending in a fresh checkpoint. */
  downloadAuditLog(): Promise<Response> {
    return this.send('/audit/log.jsonl');
  }

  /** The public halves of the signing keys, as PEM. */
  downloadAuditKeys(): Promise<Response> {
    return this.send('/audit/keys.pem');
  }

  listClusters(query: ClusterQuery = {}): Promise<Page<ClusterSummary>> {
    return this.call(clusterPageSchema, `/clusters${search(query)}`);
  }

  /** Every cluster that matches, as CSV. */
  downloadClusters(
    query: ClusterFilter & ClusterOrder = {},
  ): Promise<Response> {
    return this.send(`/clusters.csv${search(query)}`);
  }

  getOverview(): Promise<Overview> {
    return this.call(overviewSchema, '/overview');
  }

  getCluster({ target, name }: ClusterRef): Promise<Cluster> {
    return this.call(clusterSchema, route('clusters', target, name));
  }

  /** Asks the target, so it fails while that cannot be reached. */
  getOutlook({ target, name }: ClusterRef): Promise<Outlook> {
    return this.call(outlookSchema, route('clusters', target, name, 'outlook'));
  }

  exportCluster({ target, name }: ClusterRef): Promise<ClusterExport> {
    return this.call(exportSchema, route('clusters', target, name, 'export'));
  }

  /** Each call makes new credentials, and is audited. */
  getKubeconfig(
    { target, name }: ClusterRef,
    request: AccessRequest,
  ): Promise<Access> {
    return this.call(
      accessSchema,
      route('clusters', target, name, 'kubeconfig'),
      request,
    );
  }

  /** Lets Slipway verify and watch a cluster that somebody else's tool deploys. */
  attachKubeconfig(
    { target, name }: ClusterRef,
    kubeconfig: string,
  ): Promise<{ server: string }> {
    return this.call(
      z.object({ server: z.string() }),
      route('clusters', target, name, 'attached-kubeconfig'),
      { kubeconfig },
    );
  }

  /** Begins to plan the members. Nothing changes before it is submitted and approved. */
  createCampaign(campaign: NewCampaign): Promise<Campaign> {
    return this.call(campaignSchema, '/campaigns', campaign);
  }

  /** Newest first. */
  listCampaigns(query: CampaignQuery = {}): Promise<Page<CampaignSummary>> {
    return this.call(campaignPageSchema, `/campaigns${search(query)}`);
  }

  getCampaign(id: string): Promise<Campaign> {
    return this.call(campaignSchema, route('campaigns', id));
  }

  listCampaignMembers(
    id: string,
    query: MemberQuery = {},
  ): Promise<Page<CampaignMember>> {
    const path = route('campaigns', id, 'members');
    return this.call(memberPageSchema, `${path}${search(query)}`);
  }

  /** The most disruptive first, then the largest. */
  listCampaignGroups(
    id: string,
    query: { limit?: number; cursor?: string } = {},
  ): Promise<Page<PlanGroup>> {
    const path = route('campaigns', id, 'groups');
    return this.call(groupPageSchema, `${path}${search(query)}`);
  }

  submitCampaign(id: string, body: { digest: string }): Promise<Campaign> {
    return this.steer(id, 'submit', body);
  }

  approveCampaign(
    id: string,
    vote: { digest: string; comment?: string },
  ): Promise<Campaign> {
    return this.steer(id, 'approve', vote);
  }

  rejectCampaign(id: string, vote: { comment: string }): Promise<Campaign> {
    return this.steer(id, 'reject', vote);
  }

  /** Members that are under way finish. */
  pauseCampaign(id: string): Promise<Campaign> {
    return this.steer(id, 'pause');
  }

  resumeCampaign(id: string): Promise<Campaign> {
    return this.steer(id, 'resume');
  }

  cancelCampaign(id: string): Promise<Campaign> {
    return this.steer(id, 'cancel');
  }

  /** Resolves to the new campaign. */
  repeatCampaign(id: string): Promise<Campaign> {
    return this.steer(id, 'repeat');
  }

  /**
   * Starts a step if nobody is running it, keeps the run's lease, and returns
   * the log lines after `after`. Only the task that the backend launched last
   * for the request is heard.
   */
  advanceStep(
    requestId: string,
    stepId: string,
    report: { taskId: string; after?: number },
  ): Promise<StepProgress> {
    return this.call(
      stepProgressSchema,
      route('runs', requestId, 'steps', stepId),
      report,
    );
  }

  private decide(
    id: string,
    decision: string,
    body: object = {},
  ): Promise<ClusterRequest> {
    return this.call(
      clusterRequestSchema,
      route('requests', id, decision),
      body,
    );
  }

  private steer(
    id: string,
    decision: string,
    body: object = {},
  ): Promise<Campaign> {
    return this.call(campaignSchema, route('campaigns', id, decision), body);
  }

  private async call<Answer>(
    schema: z.ZodType<Answer>,
    path: string,
    body?: object,
  ): Promise<Answer> {
    return schema.parse(await (await this.send(path, body)).json());
  }

  private async send(path: string, body?: object): Promise<Response> {
    const { discoveryApi, fetchApi = globalThis, getToken } = this.options;
    const baseUrl = await discoveryApi.getBaseUrl('cluster');
    const credentials = await getToken?.();
    const response = await fetchApi.fetch(`${baseUrl}${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        ...(body && { 'content-type': 'application/json' }),
        ...(credentials && { authorization: `Bearer ${credentials.token}` }),
      },
      body: body && JSON.stringify(body),
    });
    if (!response.ok) {
      throw await ResponseError.fromResponse(response);
    }
    return response;
  }
}
