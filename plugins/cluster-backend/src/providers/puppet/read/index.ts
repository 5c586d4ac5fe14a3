import type { ReadResult } from '../../provider';
import { error } from '../../shared/findings';
import { toPlainText } from '../../shared/plainText';
import { assemble } from './assemble';
import { readDataFiles } from './dataFiles';

const lookalikes: [sign: RegExp, cause: string][] = [
  [
    /^[ \t]*class[ \t]*\{[ \t]*["'](::)?k8s["':]/m,
    'This is Puppet code, which Slipway does not run. Write each parameter as a Hiera key, such as "k8s::version: \'1.31.6\'", and import that.',
  ],
  [
    /^:?hierarchy:/m,
    "This is a hiera.yaml, which says where the data is. Import the data files that it names: the common one, and each host's.",
  ],
];

/** Reads a cluster's Hiera data: one file, or several in one text. */
export async function readHieraFiles(
  input: string,
): Promise<ReadResult | undefined> {
  const text = toPlainText(input);
  const files = await readDataFiles(text);
  if (files) return assemble(files);
  const cause = lookalikes.find(([sign]) => sign.test(text))?.[1];
  return cause && !/^(apiVersion|resource)\b/m.test(text)
    ? { items: [], findings: [error('not-a-cluster', '', cause)] }
    : undefined;
}
