import { ClusterClient } from '@slipway/plugin-cluster-common';

export type DemoUser =
  'developer' | 'other-developer' | 'platform-1' | 'platform-2' | 'auditor';

interface Notification {
  id: string;
  created: string;
  payload: { title: string; link?: string };
}

export interface Session {
  token: string;
  cluster: ClusterClient;
  /** Calls any plugin under `/api`: a POST if there is a body, else a GET. */
  api<Answer>(path: string, body?: object): Promise<Answer>;
  /** The same call, for tests of the status and headers. */
  fetch(path: string, body?: object): Promise<Response>;
  notifications(): Promise<Notification[]>;
}

async function readJson<Answer>(response: Response): Promise<Answer> {
  if (!response.ok) {
    throw new Error(
      `${response.url} answered ${response.status}: ${await response.text()}`,
    );
  }
  return (await response.json()) as Answer;
}

export async function assertReady(portalUrl: string): Promise<void> {
  await readJson(await fetch(`${portalUrl}/.backstage/health/v1/readiness`));
}

export async function signIn(
  portalUrl: string,
  user: DemoUser,
  fetchApi: { fetch: typeof fetch } = globalThis,
): Promise<Session> {
  const { backstageIdentity } = await readJson<{
    backstageIdentity: { token: string };
  }>(
    await fetch(`${portalUrl}/api/auth/demo/refresh`, {
      headers: { 'x-demo-user': user },
    }),
  );
  const call: Session['fetch'] = (path, body) =>
    fetchApi.fetch(`${portalUrl}/api${path}`, {
      method: body ? 'POST' : 'GET',
      headers: {
        authorization: `Bearer ${backstageIdentity.token}`,
        'content-type': 'application/json',
      },
      body: JSON.stringify(body),
    });
  return {
    token: backstageIdentity.token,
    cluster: new ClusterClient({
      discoveryApi: { getBaseUrl: async id => `${portalUrl}/api/${id}` },
      fetchApi,
      getToken: async () => backstageIdentity,
    }),
    api: async (path, body) => readJson(await call(path, body)),
    fetch: call,
    notifications: async () =>
      (
        await readJson<{ notifications: Notification[] }>(
          await call('/notifications?limit=500'),
        )
      ).notifications,
  };
}
