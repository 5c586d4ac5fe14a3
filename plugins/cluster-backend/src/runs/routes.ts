import type { HttpAuthService } from '@backstage/backend-plugin-api';
import { NotAllowedError } from '@backstage/errors';
import type { Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { parseInput } from '../http/input';
import type { StepDesk } from './StepDesk';

const stepRefSchema = z.object({
  requestId: z.string(),
  stepId: z.string().max(253),
});
export const stepReportSchema = z.object({
  taskId: z.string().max(253),
  after: z.int32().optional(),
});

export function runRoutes(desk: StepDesk, httpAuth: HttpAuthService): Router {
  return PromiseRouter().post(
    '/runs/:requestId/steps/:stepId',
    async (req, res) => {
      const { principal } = await httpAuth.credentials(req, {
        allow: ['service'],
      });
      if (principal.subject !== 'plugin:scaffolder') {
        throw new NotAllowedError('Only the scaffolder runs steps.');
      }
      res.json(
        await desk.advance({
          ...parseInput(stepRefSchema, req.params),
          ...parseInput(stepReportSchema, req.body),
        }),
      );
    },
  );
}
