import { attempt } from 'lodash';
import { z } from 'zod';
import { runProgram } from '../../../connectors/subprocess';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import type { Folder } from './stored';

const streamSchema = z.object({
  architectures: z.record(
    z.string(),
    z.object({
      images: z
        .object({
          gcp: z.object({ project: z.string(), name: z.string() }).optional(),
        })
        .optional(),
    }),
  ),
});

async function ask(
  binary: string,
  args: string[],
  signal: AbortSignal,
): Promise<string> {
  const lines: string[] = [];
  await runProgram({
    command: binary,
    args,
    onLine: async line => void lines.push(line),
    timeoutMs: 60_000,
    signal,
  });
  return lines.filter(line => !line.startsWith('level=')).join('\n');
}

/** A binary installs its own release, whatever the config calls it. */
export async function assertRelease(
  binary: string,
  release: string,
  signal: AbortSignal,
): Promise<void> {
  const printed = await ask(binary, ['version'], signal);
  const actual = /^.* v?(\d+\.\d+\.\d+\S*)$/m.exec(printed)?.[1];
  if (actual === release) return;
  throw new TargetUnavailableError(
    `The target offers ${binary} as OpenShift ${release}, but it ${actual ? `installs ${actual}` : 'names no release'}.`,
    { needsOperator: true },
  );
}

/** The public RHCOS image that goes with the binary's release. */
export async function imageOf(
  binary: string,
  signal: AbortSignal,
): Promise<Folder['image']> {
  const printed = await ask(binary, ['coreos', 'print-stream-json'], signal);
  const stream = streamSchema.safeParse(attempt(JSON.parse, printed)).data;
  const image = stream?.architectures.x86_64?.images?.gcp;
  if (image) return image;
  throw new Error(`${binary} names no RHCOS image for x86_64 on Google Cloud.`);
}
