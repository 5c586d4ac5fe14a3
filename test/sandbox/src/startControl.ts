import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import express, {
  type NextFunction,
  type Request,
  type Response,
} from 'express';
import { z } from 'zod';

/** Checks the faults that it is sent, sets them, and returns them. */
export type FaultSwitch = (body: unknown) => object;

/** Serves `PUT /<name>/faults` on loopback. A web page cannot send a PUT to another origin unasked. */
export async function startControl(
  switches: Record<string, FaultSwitch>,
): Promise<{ url: string; stop(): Promise<void> }> {
  const app = express();
  for (const [name, setFaults] of Object.entries(switches)) {
    app.put(
      `/${name}/faults`,
      express.json({ type: () => true }),
      (request, response) => {
        response.json(setFaults(request.body));
      },
    );
  }
  app.use((_, response) => {
    response.status(404).json({
      error: `This controls stand-ins. PUT faults to ${Object.keys(switches)
        .map(name => `/${name}/faults`)
        .join(' or ')}.`,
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
