import type { TemplateExample } from '@backstage/plugin-scaffolder-node';
import { stringify } from 'yaml';

export const requestExamples: TemplateExample[] = [
  {
    description: 'Ask for a Gardener cluster without workers.',
    example: stringify({
      steps: [
        {
          id: 'request',
          name: 'File the request',
          action: 'cluster:request',
          input: {
            operation: 'create',
            target: 'my-project',
            name: 'checkout',
            owner: 'group:default/team-a',
            reason: 'A control plane for trying out operators.',
            spec: {
              spec: {
                cloudProfile: { kind: 'CloudProfile', name: 'openstack' },
                region: 'RegionOne',
                provider: { type: 'openstack' },
              },
            },
          },
        },
      ],
    }),
  },
];
