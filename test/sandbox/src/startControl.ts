import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express, {
  type NextFunction,
  type Request,
  type Response,
} from 'express';
import { z } from 'zod';
import type { Garden } from './gardener/startGarden';

const faultsSchema = z
  .strictObject({
    down: z.boolean(),
    status: z.int().min(400).max(599),
    retryAfter: z.string().regex(/^[\w ,:]+$/),
    writesOnly: z.boolean(),
    times: z.int().min(1),
    delayMs: z.int().min(0).max(600_000),
    failShoots: z.record(z.string(), z.string().regex(/^ERR_[A-Z_]+$/)),
    stallShoots: z.array(z.string()),
  })
  .partial();

/** Serves `PUT /<target>/faults` on loopback. A web page cannot send a PUT to another origin unasked. */
export async function startControl(
  gardens: Map<string, Pick<Garden, 'setFaults'>>,
): Promise<{ url: string; stop(): Promise<void> }> {
  const app = express();
  for (const [target, garden] of gardens) {
    app.put(
      `/${target}/faults`,
      express.json({ type: () => true }),
      (request, response) => {
        const faults = faultsSchema.parse(request.body);
        garden.setFaults(faults);
        response.json(faults);
      },
    );
  }
  app.use((_, response) => {
    response.status(404).json({
      error: `This controls stand-ins. PUT faults to ${[...gardens.keys()].map(target => `/${target}/faults`).join(' or ')}.`,
    });
  });
  app.use(
    (error: Error, _: Request, response: Response, _next: NextFunction) => {
      response.status(400).json({
        error:
          error instanceof z.ZodError ? z.prettifyError(error) : error.message,
      });
    },
  );

  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async stop(): Promise<void> {
      await once(server.close(), 'close');
    },
  };
}
