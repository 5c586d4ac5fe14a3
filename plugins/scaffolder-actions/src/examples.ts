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

export const planExamples: TemplateExample[] = [
  {
    description: 'See whether a cluster can be upgraded.',
    example: stringify({
      steps: [
        {
          id: 'plan',
          name: 'Plan the upgrade',
          action: 'cluster:plan',
          input: {
            operation: 'update',
            target: 'my-project',
            name: 'checkout',
            patch: { spec: { kubernetes: { version: '1.33' } } },
          },
        },
      ],
    }),
  },
];

export const exportExamples: TemplateExample[] = [
  {
    description:
      "Write a cluster's files to a folder, for a later step to publish.",
    example: stringify({
      steps: [
        {
          id: 'export',
          name: 'Export the cluster',
          action: 'cluster:export',
          input: {
            target: 'my-project',
            name: 'checkout',
            targetPath: 'clusters/checkout',
          },
        },
      ],
    }),
  },
];
