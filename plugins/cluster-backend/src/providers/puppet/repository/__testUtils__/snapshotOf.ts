import { posix } from 'node:path';
import type { FileChanges } from '../../../../connectors/git';
import type { Clone } from '../../../../connectors/git/Clone';
import { Snapshot } from '../../../../connectors/git/Snapshot';

/** A commit of these files, with a stand-in for the two commands of Git that a snapshot runs. */
export function snapshotOf(files: FileChanges): Promise<Snapshot> {
  const blobs = Object.entries(files).flatMap(([path, content]) =>
    content === null ? [] : { path, bytes: Buffer.from(content) },
  );
  const folders = new Set<string>();
  for (const { path } of blobs) {
    for (let at = posix.dirname(path); at !== '.'; at = posix.dirname(at))
      folders.add(at);
  }
  const tree = [
    ...[...folders].map(path => `040000 tree 0 -\t${path}\0`),
    ...blobs.map(
      ({ path, bytes }, id) => `100644 blob ${id} ${bytes.length}\t${path}\0`,
    ),
  ];
  const batch = (ids: string) =>
    ids
      .trim()
      .split('\n')
      .flatMap(id => {
        const { bytes } = blobs[Number(id)];
        return [
          Buffer.from(`${id} blob ${bytes.length}\n`),
          bytes,
          Buffer.from('\n'),
        ];
      });
  const run = async (_: string[], options?: { input: string }) =>
    options ? Buffer.concat(batch(options.input)) : Buffer.from(tree.join(''));
  return Snapshot.of({ run } as unknown as Clone, 'head');
}
