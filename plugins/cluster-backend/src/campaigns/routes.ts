import {
  campaignLimits,
  campaignQuerySchema,
  memberQuerySchema,
  newCampaignSchema,
} from '@slipway/plugin-cluster-common';
import type { Request, RequestHandler, Response, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import type { Database } from '../database/Database';
import { jsonBody, parseInput, parseQuery } from '../http/input';
import type { Directory } from '../identity/Directory';
import type { Permissions } from '../permissions/Permissions';
import { approvalSchema, rejectionSchema } from '../requests/bodies';
import { type Participant, participantOf } from '../requests/Participant';
import type { CampaignDecisions } from './CampaignDecisions';
import type { CampaignIntake } from './CampaignIntake';
import { getCampaign } from './campaignStore';
import { readSituation } from './rights';
import { listCampaigns } from './views/listCampaigns';
import { listGroups } from './views/listGroups';
import { listMembers } from './views/listMembers';
import { viewCampaign } from './views/viewCampaign';

const paramsSchema = z.object({ id: z.string() });
export const submissionSchema = approvalSchema.pick({ digest: true });
export const groupQuerySchema = memberQuerySchema.pick({
  limit: true,
  cursor: true,
});

const { csvBytes } = campaignLimits;

export function campaignRoutes(deps: {
  database: Database;
  directory: Directory;
  permissions: Permissions;
  intake: CampaignIntake;
  decisions: CampaignDecisions;
  limitPlans: RequestHandler;
}): Router {
  const { intake, decisions, limitPlans } = deps;
  const { db } = deps.database;

  const deciding = <Body>(
    schema: z.ZodType<Body>,
    decide: (id: string, participant: Participant, body: Body) => Promise<void>,
  ): RequestHandler[] => [
    jsonBody(),
    async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      const participant = await participantOf(req, deps);
      const body = parseInput(schema, req.body);
      await decide.call(decisions, id, participant, body);
      res.json(await viewCampaign(db, id, participant));
    },
  ];

  const listing =
    <Query>(
      schema: z.ZodType<Query>,
      list: (
        knex: typeof db,
        id: string,
        query: Query,
        participant: Participant,
      ) => Promise<object>,
    ): RequestHandler =>
    async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      const query = parseQuery(schema, req.query);
      const participant = await participantOf(req, deps);
      await readSituation(db, await getCampaign(db, id), participant);
      res.json(await list(db, id, query, participant));
    };

  return PromiseRouter()
    .post(
      '/campaigns',
      limitPlans,
      // Escaping a file as a JSON string can double it, or a little more.
      jsonBody(3 * csvBytes, csvBytes),
      async (req: Request, res: Response) => {
        const participant = await participantOf(req, deps);
        const proposal = parseInput(newCampaignSchema, req.body);
        const id = await intake.create(proposal, participant);
        res.status(201).json(await viewCampaign(db, id, participant));
      },
    )
    .post('/campaigns/:id/repeat', limitPlans, async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      const participant = await participantOf(req, deps);
      const newId = await intake.repeat(id, participant);
      res.status(201).json(await viewCampaign(db, newId, participant));
    })
    .get('/campaigns', async (req, res) => {
      const query = parseQuery(campaignQuerySchema, req.query);
      const participant = await participantOf(req, deps);
      participant.grants.assert('read');
      res.json(await listCampaigns(db, query, participant));
    })
    .get('/campaigns/:id', async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      res.json(await viewCampaign(db, id, await participantOf(req, deps)));
    })
    .get('/campaigns/:id/members', listing(memberQuerySchema, listMembers))
    .get('/campaigns/:id/groups', listing(groupQuerySchema, listGroups))
    .post('/campaigns/:id/submit', deciding(submissionSchema, decisions.submit))
    .post('/campaigns/:id/approve', deciding(approvalSchema, decisions.approve))
    .post('/campaigns/:id/reject', deciding(rejectionSchema, decisions.reject))
    .post('/campaigns/:id/pause', deciding(z.unknown(), decisions.pause))
    .post('/campaigns/:id/resume', deciding(z.unknown(), decisions.resume))
    .post('/campaigns/:id/cancel', deciding(z.unknown(), decisions.cancel));
}
