import { stringify } from 'yaml';
import type { Project } from './landscape/projects';

/** Laid out like the file that Gardener's dashboard gives for a service account. */
export function writeKubeconfig({
  url,
  ca,
  project,
  user,
  token,
}: {
  url: string;
  ca: string;
  project: Project;
  user: string;
  token: string;
}): string {
  const account = user.slice(user.lastIndexOf(':') + 1);
  const context = `garden-${project.name}-${account}`;
  return `# For a stand-in for Gardener. Its clusters do not exist.\n${stringify(
    {
      apiVersion: 'v1',
      kind: 'Config',
      'current-context': context,
      clusters: [
        {
          name: 'garden',
          cluster: {
            server: url,
            'certificate-authority-data': Buffer.from(ca).toString('base64'),
          },
        },
      ],
      contexts: [
        {
          name: context,
          context: {
            cluster: 'garden',
            user: account,
            namespace: project.namespace,
          },
        },
      ],
      users: [{ name: account, user: { token } }],
    },
    { lineWidth: 0 },
  )}`;
}
