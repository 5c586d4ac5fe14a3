import { Router } from 'express';

export function overviewRoutes(_deps: object): Router {
  return Router();
}
