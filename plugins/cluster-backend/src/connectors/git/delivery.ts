import { z } from 'zod';
import type { Clone } from './Clone';
import { type CommitRef, keyOf, namesRequest, requestTrailer } from './message';
import type { Snapshot } from './Snapshot';

const idSchema = z.string().regex(/^[0-9a-f]{40}$/);

/** A pushed change. It holds no file's text, so it can be a step's result. */
export const deliverySchema = z.object({
  requestId: z.string(),
  part: z.string().optional(),
  commit: idSchema,
  /** Where it awaits review, such as "the branch slipway/…". Absent if it is on the base branch. */
  review: z.string().optional(),
  /** The id of each changed file's new content, or null for a removed file. */
  files: z.record(z.string(), idSchema.nullable()),
  /** The commit that it was made on. */
  parent: idSchema,
  /** The same for the same changed lines, wherever in their files they end up. */
  patchId: z.string(),
});

export type Delivery = z.infer<typeof deliverySchema>;

export async function describeCommit(
  clone: Clone,
  commit: string,
  { requestId, part }: CommitRef,
): Promise<Delivery> {
  const parent = await clone.text(['rev-parse', `${commit}^`]);
  const diff = await clone.run(['diff-tree', '-r', '-z', parent, commit]);
  const records = diff.toString().matchAll(/ (\w+) ([A-Z])\0([^\0]+)\0/g);
  const files = Object.fromEntries(
    [...records].map(([, id, kind, path]) => [path, kind === 'D' ? null : id]),
  );
  const [patchId = ''] = await patchIdsOf(clone, ['-1', commit], []);
  return { requestId, ...(part && { part }), commit, files, parent, patchId };
}

/** The newest commit in the history of `tip` whose trailer has the key. */
export async function findCommit(
  clone: Clone,
  tip: string,
  key: string,
): Promise<string | undefined> {
  const log = await clone.text([
    'log',
    '-z',
    '--format=%H %B',
    '--fixed-strings',
    `--grep=${requestTrailer}: ${key}`,
    tip,
  ]);
  return log
    .split('\0')
    .find(record => namesRequest(record, key))
    ?.split(' ')[0];
}

/** A squash or a rebase gives a change another id, and may drop its message. */
export async function hasLanded(
  clone: Clone,
  head: Snapshot,
  { files, parent, patchId, ...ref }: Delivery,
): Promise<boolean> {
  const paths = Object.keys(files);
  if (paths.every(path => (head.entry(path)?.id ?? null) === files[path])) {
    return true;
  }
  if (await findCommit(clone, head.commit, keyOf(ref))) return true;
  // The parent is missing if somebody has rewritten the branch.
  const since = ['--ignore-missing', head.commit, `^${parent}`];
  return (await patchIdsOf(clone, since, paths)).includes(patchId);
}

async function patchIdsOf(
  clone: Clone,
  revisions: string[],
  paths: string[],
): Promise<string[]> {
  const input = await clone.run([
    'log',
    '--format=commit %H',
    '--unified=0',
    '--no-renames',
    '--full-index',
    ...revisions,
    '--',
    ...paths,
  ]);
  const ids = await clone.text(['patch-id', '--stable'], { input });
  return ids.match(/^\w+/gm) ?? [];
}
