import {
  intentSchema,
  newRequestSchema,
  requestQuerySchema,
  type Caller,
} from '@slipway/plugin-cluster-common';
import type { RequestHandler, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import type { Database } from '../database/Database';
import { parseInput } from '../http/input';
import type { Directory } from '../identity/Directory';
import type { Planner } from './Planner';
import type { Requests } from './Requests';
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
  requests: Requests;
}): Router {
  const {
    database: { db },
    directory,
    planner,
    requests,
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
      res.json(await planner.plan(parseInput(intentSchema, req.body), caller));
    })
    .post('/requests', async (req, res) => {
      const caller = await directory.callerOf(req);
      const id = await requests.file(
        parseInput(newRequestSchema, req.body),
        caller,
      );
      res.status(201).json(await viewRequest(db, id, caller));
    })
    .get('/requests', async (req, res) => {
      const query = parseInput(requestQuerySchema, req.query);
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
        requests.approve(id, caller, parseInput(approvalSchema, body)),
      ),
    )
    .post(
      '/requests/:id/reject',
      deciding((id, caller, body) =>
        requests.reject(id, caller, parseInput(rejectionSchema, body)),
      ),
    )
    .post(
      '/requests/:id/cancel',
      deciding((id, caller) => requests.cancel(id, caller)),
    )
    .post(
      '/requests/:id/retry',
      deciding((id, caller) => requests.retry(id, caller)),
    );
}
