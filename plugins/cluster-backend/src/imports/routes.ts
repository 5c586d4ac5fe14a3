import {
  type ImportResult,
  maxImportBytes,
} from '@slipway/plugin-cluster-common';
import { InputError } from '@backstage/errors';
import type { Request, Response, Router } from 'express';
import PromiseRouter from 'express-promise-router';
import { z } from 'zod';
import { FindingsError } from '../http/FindingsError';
import { jsonBody, parseInput, tooLarge } from '../http/input';
import type { Permissions } from '../permissions/Permissions';
import type { Provider } from '../providers/provider';
import { error } from '../providers/shared/findings';
import { namedTarget } from '../targets/namedTarget';
import type { Targets } from '../targets/Targets';

export const importSchema = z.strictObject({
  text: z.string(),
  target: z.string().optional(),
});

// Escaping a file as a JSON string can double it, or a little more.
const bodyLimit = 3 * maxImportBytes;

async function readFile(
  text: string,
  providers: Provider[],
): Promise<ImportResult> {
  for (const provider of providers) {
    const result = await provider.read(text).catch(failure => {
      throw InputError.is(failure)
        ? new FindingsError([error('unreadable', '', failure.message)])
        : failure;
    });
    if (result?.items.length === 0) {
      throw new FindingsError(result.findings);
    }
    if (result) {
      const items = result.items.map(item => ({
        provider: provider.declaration.id,
        ...item,
      }));
      return { items, findings: result.findings };
    }
  }
  const titles = providers
    .map(provider => provider.declaration.title)
    .join(' or ');
  throw new FindingsError([
    error('nothing-to-import', '', `The text describes no ${titles} cluster.`),
  ]);
}

export function importRoutes(
  providers: Provider[],
  targets: Targets,
  permissions: Permissions,
): Router {
  return PromiseRouter().post(
    '/imports',
    jsonBody(bodyLimit),
    async (req: Request, res: Response) => {
      (await permissions.grantsOf(req, 'request')).assert('request');
      const { text, target } = parseInput(importSchema, req.body);
      if (Buffer.byteLength(text) > maxImportBytes) {
        throw tooLarge();
      }
      res.json(
        await readFile(
          text,
          target ? [namedTarget(targets, target).provider] : providers,
        ),
      );
    },
  );
}
