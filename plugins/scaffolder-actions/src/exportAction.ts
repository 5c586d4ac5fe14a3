import { resolveSafeChildPath } from '@backstage/backend-plugin-api';
import { InputError } from '@backstage/errors';
import { createTemplateAction } from '@backstage/plugin-scaffolder-node';
import { callAs } from '@slipway/plugin-cluster-common/internal';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, relative } from 'node:path';
import type { ActionServices } from './ActionServices';
import { exportExamples } from './examples';
import { intentInput } from './intentInput';

export function createExportAction(services: ActionServices) {
  return createTemplateAction({
    id: 'cluster:export',
    description:
      "Writes a cluster's exported files, which hold no secrets, to the workspace.",
    examples: exportExamples,
    supportsDryRun: true,
    schema: {
      input: {
        target: intentInput.target,
        name: intentInput.name,
        format: z =>
          z
            .string()
            .optional()
            .describe("One of the provider's formats; by default its first"),
        targetPath: z =>
          z
            .string()
            .optional()
            .describe('A folder in the workspace; by default its root'),
      },
      output: {
        files: z =>
          z.array(z.string()).describe('Their paths in the workspace'),
      },
    },
    async handler({ input, workspacePath, getInitiatorCredentials, output }) {
      const { target, name, format, targetPath = '.' } = input;
      const folder = resolveSafeChildPath(workspacePath, targetPath);
      const { formats } = await callAs(
        await getInitiatorCredentials(),
        services,
        client => client.exportCluster({ target, name }),
      );
      const chosen = format
        ? formats.find(({ id }) => id === format)
        : formats[0];
      if (!chosen) {
        throw new InputError(
          `${target}/${name} has no format "${format}". It has: ${formats.map(({ id }) => id).join(', ')}.`,
        );
      }
      const files: string[] = [];
      for (const { path, content } of chosen.files) {
        const file = resolveSafeChildPath(folder, path);
        await mkdir(dirname(file), { recursive: true });
        await writeFile(file, content);
        files.push(relative(workspacePath, file));
      }
      output('files', files);
    },
  });
}
