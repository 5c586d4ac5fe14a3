import { mockServices } from '@backstage/backend-test-utils';
import type { JsonObject } from '@backstage/types';

export const services = {
  auth: mockServices.auth({ pluginId: 'scaffolder' }),
  discovery: mockServices.discovery(),
  shutdown: new AbortController().signal,
};

afterEach(() => jest.restoreAllMocks());

/** Gives the answers in turn, and collects what was asked. An `Error` is a failed connection. */
export function mockBackend(...answers: (Response | Error)[]) {
  const calls: {
    path: string;
    body: JsonObject;
    authorization: string | null;
  }[] = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation(async (url, init) => {
    const request = new Request(url, init);
    calls.push({
      path: new URL(request.url).pathname,
      body: await request.json(),
      authorization: request.headers.get('authorization'),
    });
    const answer = answers.shift();
    if (answer instanceof Response) {
      return answer;
    }
    throw answer;
  });
  return calls;
}

export function refusal(statusCode: number, message: string) {
  return Response.json(
    { error: { name: 'Error', message }, response: { statusCode } },
    { status: statusCode },
  );
}
