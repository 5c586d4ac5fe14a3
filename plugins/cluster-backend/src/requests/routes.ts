import {
  planRequestSchema,
  newRequestSchema,
  requestQuerySchema,
  type Caller,
} from '@slipway/plugin-cluster-common';
import type { RequestHandler, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import type { Database } from '../database/Database';
import { parseInput, parseQuery } from '../http/input';
import type { Directory } from '../identity/Directory';
import type { Planner } from '../planning/Planner';
import type { Intake } from './Intake';
import type { Decisions } from './Decisions';
import { listRequests, viewRequest } from './views';

const paramsSchema = z.object({ id: z.string() });
const commentSchema = z.string().trim().max(2000);
const approvalSchema = z.object({
  digest: z.string(),
  comment: commentSchema.optional(),
});
const rejectionSchema = z.object({
  comment: commentSchema.min(
    1,
    'Say why, so that the requester can put it right.',
  ),
});

export function requestRoutes(deps: {
  database: Database;
  directory: Directory;
  planner: Planner;
  intake: Intake;
  decisions: Decisions;
}): Router {
  const {
    database: { db },
    directory,
    planner,
    intake,
    decisions,
  } = deps;

  const deciding =
    (
      decide: (id: string, caller: Caller, body: unknown) => Promise<void>,
    ): RequestHandler =>
    async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      const caller = await directory.callerOf(req);
      await decide(id, caller, req.body);
      res.json(await viewRequest(db, id, caller));
    };

  return PromiseRouter()
    .post('/plans', async (req, res) => {
      const caller = await directory.callerOf(req);
      res.json(
        await planner.plan(parseInput(planRequestSchema, req.body), caller),
      );
    })
    .post('/requests', async (req, res) => {
      const caller = await directory.callerOf(req);
      const id = await intake.file(
        parseInput(newRequestSchema, req.body),
        caller,
      );
      res.status(201).json(await viewRequest(db, id, caller));
    })
    .get('/requests', async (req, res) => {
      const query = parseQuery(requestQuerySchema, req.query);
      res.json(
        await listRequests(db, query, await directory.optionalCallerOf(req)),
      );
    })
    .get('/requests/:id', async (req, res) => {
      const { id } = parseInput(paramsSchema, req.params);
      res.json(
        await viewRequest(db, id, await directory.optionalCallerOf(req)),
      );
    })
    .post(
      '/requests/:id/approve',
      deciding((id, caller, body) =>
        decisions.approve(id, caller, parseInput(approvalSchema, body)),
      ),
    )
    .post(
      '/requests/:id/reject',
      deciding((id, caller, body) =>
        decisions.reject(id, caller, parseInput(rejectionSchema, body)),
      ),
    )
    .post(
      '/requests/:id/cancel',
      deciding((id, caller) => decisions.cancel(id, caller)),
    )
    .post(
      '/requests/:id/retry',
      deciding((id, caller) => decisions.retry(id, caller)),
    );
}
