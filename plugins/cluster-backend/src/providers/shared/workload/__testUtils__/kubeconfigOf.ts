import { stringify } from 'yaml';

export const token = 'very-secret-token';

/** With a second context that Slipway would refuse, as people's own files have. */
export function kubeconfigOf({
  cluster = {},
  user = {},
  file = {},
}: Partial<Record<'cluster' | 'user' | 'file', object>> = {}): string {
  return stringify({
    'current-context': 'ours',
    contexts: ['other', 'ours'].map(name => ({
      name,
      context: { cluster: name, user: name },
    })),
    clusters: [
      { name: 'other', cluster: { server: 'http://other.example' } },
      {
        name: 'ours',
        cluster: { server: 'https://192.0.2.7:6443', ...cluster },
      },
    ],
    users: [
      { name: 'other', user: { exec: { command: 'other-login' } } },
      { name: 'ours', user: { token, ...user } },
    ],
    ...file,
  });
}
