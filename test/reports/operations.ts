import * as common from '@slipway/plugin-cluster-common';
import { z } from 'zod';
import { pageSchema } from '../../plugins/cluster-common/src/schemas/page';
import {
  groupQuerySchema,
  submissionSchema,
} from '../../plugins/cluster-backend/src/campaigns/routes';
import { importSchema } from '../../plugins/cluster-backend/src/imports/routes';
import { exportQuerySchema } from '../../plugins/cluster-backend/src/inventory/routes';
import {
  approvalSchema,
  commentSchema,
  emergencySchema,
  rejectionSchema,
} from '../../plugins/cluster-backend/src/requests/bodies';
import { stepReportSchema } from '../../plugins/cluster-backend/src/runs/routes';

export interface Operation {
  summary: string;
  query?: z.ZodObject;
  body?: z.ZodType;
  /** A schema of JSON, or the media type of a download. */
  answer: z.ZodType | string;
  status?: 201;
}

const listOf = (item: z.ZodType): z.ZodType =>
  z.object({ items: z.array(item) });

const onRequest = (summary: string, body?: z.ZodType): Operation => ({
  summary,
  body,
  answer: common.clusterRequestSchema,
});

const onCampaign = (summary: string, body?: z.ZodType): Operation => ({
  summary,
  body,
  answer: common.campaignSchema,
});

/** By route, as Express has it. */
// prettier-ignore
export const operations: Record<string, Operation> = {
  'GET /me': { summary: "The caller's groups and rights", answer: common.profileSchema },
  'GET /targets': { summary: 'List the targets', answer: listOf(common.targetSchema) },
  'GET /targets/:name/options': { summary: 'What a target offers now', answer: common.jsonObjectSchema },
  'GET /targets/:name/check': { summary: 'Check a target', answer: common.targetCheckupSchema },
  'GET /targets/:name/endpoints': { summary: "The API servers of a target's clusters", answer: listOf(common.clusterEndpointSchema) },
  'GET /budgets': { summary: "An owner's budgets", query: common.budgetQuerySchema, answer: listOf(common.budgetLineSchema) },
  'POST /imports': { summary: 'Read specs from a file', body: importSchema, answer: common.importResultSchema },

  'GET /overview': { summary: 'Count the fleet', answer: common.overviewSchema },
  'GET /clusters': { summary: 'List clusters', query: common.clusterQuerySchema, answer: pageSchema(common.clusterSummarySchema) },
  'GET /clusters.csv': { summary: 'Export the list', query: exportQuerySchema, answer: 'text/csv' },
  'GET /clusters/:target/:name': { summary: 'Read a cluster', answer: common.clusterSchema },
  'GET /clusters/:target/:name/outlook': { summary: 'What lies ahead for a cluster', answer: common.outlookSchema },
  'GET /clusters/:target/:name/export': { summary: "A cluster as other tools' files", answer: common.exportSchema },
  'POST /clusters/:target/:name/kubeconfig': { summary: 'Get a kubeconfig', body: common.accessRequestSchema, answer: common.accessSchema },
  'POST /clusters/:target/:name/attached-kubeconfig': { summary: 'Attach a kubeconfig', body: common.attachmentSchema, answer: z.object({ server: z.string() }) },

  'POST /plans': { summary: 'Plan an intent', body: common.planRequestSchema, answer: common.planSchema },
  'POST /requests': { ...onRequest('File a request', common.newRequestSchema), status: 201 },
  'GET /requests': { summary: 'List requests', query: common.requestQuerySchema, answer: pageSchema(common.requestSummarySchema) },
  'GET /requests/:id': onRequest('Read a request'),
  'POST /requests/:id/approve': onRequest('Vote for a request', approvalSchema),
  'POST /requests/:id/reject': onRequest('Reject a request', rejectionSchema),
  'POST /requests/:id/comments': onRequest('Comment on a request', commentSchema),
  'POST /requests/:id/cancel': onRequest('Cancel a request'),
  'POST /requests/:id/confirm': onRequest('Confirm that a step may start', common.confirmationSchema),
  'POST /requests/:id/retry': onRequest('Retry a failed request'),
  'POST /requests/:id/emergency': onRequest('Run a request without its votes', emergencySchema),
  'POST /requests/:id/emergency-review': onRequest('Review an emergency', commentSchema),
  'POST /runs/:requestId/steps/:stepId': { summary: 'Run a step; for the scaffolder alone', body: stepReportSchema, answer: common.stepProgressSchema },

  'POST /campaigns': { ...onCampaign('Plan a campaign', common.newCampaignSchema), status: 201 },
  'GET /campaigns': { summary: 'List campaigns', query: common.campaignQuerySchema, answer: pageSchema(common.campaignSummarySchema) },
  'GET /campaigns/:id': onCampaign('Read a campaign'),
  'GET /campaigns/:id/members': { summary: "List a campaign's members", query: common.memberQuerySchema, answer: pageSchema(common.campaignMemberSchema) },
  'GET /campaigns/:id/groups': { summary: "List a campaign's distinct plans", query: groupQuerySchema, answer: pageSchema(common.planGroupSchema) },
  'POST /campaigns/:id/submit': onCampaign('Submit a draft', submissionSchema),
  'POST /campaigns/:id/approve': onCampaign('Vote for a campaign', approvalSchema),
  'POST /campaigns/:id/reject': onCampaign('Reject a campaign', rejectionSchema),
  'POST /campaigns/:id/pause': onCampaign('Pause a campaign'),
  'POST /campaigns/:id/resume': onCampaign('Resume a campaign'),
  'POST /campaigns/:id/cancel': onCampaign('Cancel a campaign'),
  'POST /campaigns/:id/repeat': { ...onCampaign('Plan a campaign again'), status: 201 },

  'GET /audit/entries': { summary: 'List audit entries', query: common.auditQuerySchema, answer: pageSchema(common.auditEntrySchema) },
  'GET /audit/entries.csv': { summary: 'Export audit entries', query: common.auditFilterSchema, answer: 'text/csv' },
  'GET /audit/report': { summary: 'List changes, with who allowed each', query: common.reportQuerySchema, answer: common.reportSchema },
  'GET /audit/report.csv': { summary: 'Export the report', query: common.reportFilterSchema, answer: 'text/csv' },
  'GET /audit/log.jsonl': { summary: 'Export the whole signed log', answer: 'application/jsonl' },
  'GET /audit/keys.pem': { summary: 'The public signing keys', answer: 'application/x-pem-file' },
  'GET /audit/verify': { summary: 'Verify the log', answer: common.verificationSchema },
};
