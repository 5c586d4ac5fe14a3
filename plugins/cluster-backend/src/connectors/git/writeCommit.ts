import { join } from 'node:path';
import type { Clone } from './Clone';
import type { GitConfig } from './config';
import type { Snapshot } from './Snapshot';

/** Whole new contents by path. `null` removes the file. */
export type FileChanges = Record<string, string | Buffer | null>;

/** Makes a commit on top of `head`, in the clone alone. Nothing if it would change nothing. */
export async function writeCommit(
  clone: Clone,
  head: Snapshot,
  commit: {
    changes: FileChanges;
    message: string;
    author: GitConfig['author'];
  },
): Promise<string | undefined> {
  const { changes, message, author } = commit;
  const records: string[] = [];
  for (const [path, content] of Object.entries(changes)) {
    const before = head.file(path);
    if (content === null) {
      if (before) records.push(`0 ${before.id}\t${path}\0`);
      continue;
    }
    const id = await clone.text(
      ['hash-object', '-w', '--no-filters', '--stdin'],
      { input: content },
    );
    if (id !== before?.id) {
      records.push(`${before?.mode ?? '100644'} ${id}\t${path}\0`);
    }
  }
  if (records.length === 0) return undefined;

  const tree = await clone.withScratch(async folder => {
    const env = { GIT_INDEX_FILE: join(folder, 'index') };
    await clone.run(['read-tree', head.commit], { env });
    await clone.run(['update-index', '-z', '--index-info'], {
      env,
      input: records.join(''),
    });
    return clone.text(['write-tree'], { env });
  });
  return clone.text(['commit-tree', tree, '-p', head.commit], {
    input: message,
    settings: { 'user.name': author.name, 'user.email': author.email },
  });
}
