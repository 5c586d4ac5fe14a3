import { spawn } from 'node:child_process';
import type { IncomingMessage } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { gitEnvironment } from './HostedRepository';

/** Hands one request to the real `git http-backend`, as a web server's CGI does. */
export async function serveBackend(
  root: string,
  request: IncomingMessage,
): Promise<{ status: number; headers: Record<string, string>; body: Buffer }> {
  const { pathname, search } = new URL(request.url ?? '', 'http://localhost');
  const input = await buffer(request);
  const backend = spawn('git', ['http-backend'], {
    stdio: ['pipe', 'pipe', 'ignore'],
    env: {
      ...gitEnvironment,
      GIT_PROJECT_ROOT: root,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: request.headers['git-protocol']?.toString(),
      REMOTE_USER: 'pusher',
      REQUEST_METHOD: request.method,
      PATH_INFO: pathname,
      QUERY_STRING: search.slice(1),
      CONTENT_TYPE: request.headers['content-type'],
      HTTP_CONTENT_ENCODING: request.headers['content-encoding'],
    },
  });
  backend.stdin.on('error', () => {}).end(input);
  const output = await buffer(backend.stdout);

  const end = output.indexOf('\r\n\r\n');
  const { Status = '200', ...headers } = Object.fromEntries<string>(
    output
      .toString('ascii', 0, end)
      .split('\r\n')
      .map(line => line.split(': ') as [string, string]),
  );
  return {
    status: parseInt(Status, 10),
    headers,
    body: output.subarray(end + 4),
  };
}
