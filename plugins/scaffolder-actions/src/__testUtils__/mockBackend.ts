import { mockServices } from '@backstage/backend-test-utils';

export const services = {
  auth: mockServices.auth({ pluginId: 'scaffolder' }),
  discovery: mockServices.discovery(),
};

afterEach(() => jest.restoreAllMocks());

/** Gives the answers in turn, and collects what was asked. An `Error` is a failed connection. */
export function mockBackend(...answers: (Response | Error)[]) {
  const calls: { path: string; body: any; authorization: string }[] = [];
  jest.spyOn(globalThis, 'fetch').mockImplementation(async (url, init: any) => {
    calls.push({
      path: new URL(`${url}`).pathname,
      body: JSON.parse(init.body),
      authorization: init.headers.authorization,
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
