import type { Finding } from '@slipway/plugin-cluster-common';
import { z } from 'zod';

type FindingFactory = (code: string, path: string, message: string) => Finding;

function withSeverity(severity: Finding['severity']): FindingFactory {
  return (code, path, message) => ({ severity, code, path, message });
}

export const error = withSeverity('error');
export const warning = withSeverity('warning');
export const info = withSeverity('info');

/** Reads `spec.provider.workers[0].machine.type`. */
export function formatPath(segments: readonly PropertyKey[]): string {
  return z.core.toDotPath(segments);
}

/** One finding for each wrong field, an unknown key included. */
export function findingsFromZod(
  failure: z.ZodError,
  prefix: readonly PropertyKey[] = [],
): Finding[] {
  return failure.issues.flatMap(issue => {
    const path = [...prefix, ...issue.path];
    return issue.code === 'unrecognized_keys'
      ? issue.keys.map(key =>
          error(
            'field-unknown',
            formatPath([...path, key]),
            'There is no such field.',
          ),
        )
      : [error('field-invalid', formatPath(path), issue.message)];
  });
}
