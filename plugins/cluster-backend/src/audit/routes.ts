import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Database } from '../database/Database';
import { verifyChain } from './verify';

export function auditRoutes(database: Database): Router {
  return PromiseRouter().get('/audit/verify', async (_, res) => {
    res.json(await verifyChain(database.db));
  });
}
