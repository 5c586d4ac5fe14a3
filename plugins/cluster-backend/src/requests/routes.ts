import {
  confirmationSchema,
  newRequestSchema,
  planRequestSchema,
  requestQuerySchema,
} from '@slipway/plugin-cluster-common';
import type { RequestHandler, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import type { Accountant } from '../costs/Accountant';
import type { Database } from '../database/Database';
import { parseInput, parseQuery } from '../http/input';
import type { Directory } from '../identity/Directory';
import type { Permissions } from '../permissions/Permissions';
import {
  approvalSchema,
  commentSchema,
  emergencySchema,
  rejectionSchema,
} from './bodies';
import type { Decisions } from './Decisions';
import type { Intake } from './Intake';
import { listRequests } from './listRequests';
import { type Participant, participantOf } from './Participant';
import { viewRequest } from './views';

const paramsSchema = z.object({ id: z.string() });

export function requestRoutes(deps: {
  database: Database;
  directory: Directory;
  permissions: Permissions;
  accountant: Accountant;
  intake: Intake;
  decisions: Decisions;
  limitPlans: RequestHandler;
  emergencyGroup?: string;
}): Router {
  const { database, intake, decisions, limitPlans } = deps;

  const deciding =
    <Body>(
      schema: z.ZodType<Body>,
      decide: (
        id: string,
        participant: Participant,
        body: Body,
      ) => Promise<void>,
    ): RequestHandler =>
    async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      const participant = await participantOf(req, deps);
      await decide.call(
        decisions,
        id,
        participant,
        parseInput(schema, req.body),
      );
      res.json(await viewRequest(id, participant, deps));
    };

  return PromiseRouter()
    .post('/plans', limitPlans, async (req, res) => {
      const participant = await participantOf(req, deps);
      res.json(
        await intake.plan(parseInput(planRequestSchema, req.body), participant),
      );
    })
    .post('/requests', limitPlans, async (req, res) => {
      const participant = await participantOf(req, deps);
      const id = await intake.file(
        parseInput(newRequestSchema, req.body),
        participant,
      );
      res.status(201).json(await viewRequest(id, participant, deps));
    })
    .get('/requests', async (req, res) => {
      const query = parseQuery(requestQuerySchema, req.query);
      const participant = await participantOf(req, deps);
      participant.grants.assert('read');
      res.json(await listRequests(database.db, query, participant));
    })
    .get('/requests/:id', async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      res.json(await viewRequest(id, await participantOf(req, deps), deps));
    })
    .post('/requests/:id/approve', deciding(approvalSchema, decisions.approve))
    .post('/requests/:id/reject', deciding(rejectionSchema, decisions.reject))
    .post('/requests/:id/comments', deciding(commentSchema, decisions.comment))
    .post('/requests/:id/cancel', deciding(z.unknown(), decisions.cancel))
    .post(
      '/requests/:id/confirm',
      deciding(confirmationSchema, decisions.confirm),
    )
    .post('/requests/:id/retry', deciding(z.unknown(), decisions.retry))
    .post(
      '/requests/:id/emergency',
      deciding(emergencySchema, decisions.runAsEmergency),
    )
    .post(
      '/requests/:id/emergency-review',
      deciding(commentSchema, decisions.reviewEmergency),
    );
}
