import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import type { Directory } from './Directory';

export function identityRoutes(directory: Directory): Router {
  return PromiseRouter().get('/me', async (req, res) => {
    res.json(await directory.callerOf(req));
  });
}
