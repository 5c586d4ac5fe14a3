import { errorAt, lineAt, type SourceNode } from '../../shared/sourceTree';
import { readYamlDocuments } from '../../shared/yaml';

/** One of the Hiera files in a text. */
export interface DataFile {
  line: number;
  /** From the heading above it, if it has one. */
  path?: string;
  /** The certname, if the path is a host's. */
  host?: string;
  data: Map<string, SourceNode>;
}

/** A secrets file and a plain one for each of 1,000 hosts. */
const maxFiles = 2_000;

const moduleKey = /^:?k8s::/i;
const moduleKeyAnywhere = /(?:^|[{,])[ \t\u00a0]*["']?:?k8s::/im;
const otherFormat = /^[ \t-]*["']?apiVersion["']?[ \t]*:|^resource "/m;

/** A comment that is only a path, or the line that `head` and `tail` print above each file. */
const heading =
  /^(?:#+[ \t]*(?:(?:file|part of):?[ \t]+)?|==> )([\w.~:/\\-]+\.(?:e?ya?ml|json))(?::| <==)?[ \t]*$/i;
const hostFolder = /^(nodes?|hosts?|certnames?|fqdns?)$/i;
const domainName = /^[\w-]+(\.[\w-]+)*\.[a-z][\w-]*$/i;

/** Resolves to nothing unless a key of the module is at the top of a document. */
export async function readDataFiles(
  text: string,
): Promise<DataFile[] | undefined> {
  if (!moduleKeyAnywhere.test(text)) return undefined;
  // YAML would take the key and its value for one text.
  const slip = text.search(/^k8s::[\w:]*:\u00a0/m);
  if (slip >= 0) {
    throw errorAt(
      lineAt(text, slip),
      'A non-breaking space follows the ":". Use a plain one.',
    );
  }
  const lines = text.split('\n');
  const paths = lines.map(line => heading.exec(line)?.[1]);

  let documents: SourceNode[];
  try {
    documents = await readYamlDocuments(
      lines.map((line, index) => (paths[index] ? '---' : line)).join('\n'),
    );
  } catch (failure) {
    if (otherFormat.test(text) && !/^k8s::/m.test(text)) return undefined;
    throw failure;
  }
  const isHiera = documents.some(
    node =>
      node.kind === 'map' &&
      [...node.entries.keys()].some(key => moduleKey.test(key)),
  );
  if (!isHiera) return undefined;
  if (documents.length > maxFiles) {
    throw errorAt(
      documents[maxFiles].line,
      `Import at most ${maxFiles} files at once.`,
    );
  }

  return documents.map((node, index) => {
    const { line } = node;
    if (node.kind !== 'map') {
      throw errorAt(
        line,
        'A Hiera file holds keys with their values, and this part does not.',
      );
    }
    const above = paths.slice(documents[index - 1]?.line ?? 0, line);
    const path = above.filter(Boolean).at(-1)?.replaceAll('\\', '/');
    // Hiera reads the Ruby symbol `:key` as `key`.
    const data = new Map(
      [...node.entries].map(([key, value]) => [key.replace(/^:/, ''), value]),
    );
    return { line, path, host: path && hostOf(path), data };
  });
}

function stemOf(path: string): { folders: string[]; stem: string } {
  const folders = path.replace(/\.\w+$/, '').split('/');
  return { stem: folders.pop() ?? '', folders };
}

function hostOf(path: string): string | undefined {
  const { folders, stem } = stemOf(path);
  // Under another folder, such a name may be a domain's or a release's.
  const isHost =
    folders.some(folder => hostFolder.test(folder)) ||
    (folders.length === 0 &&
      domainName.test(stem) &&
      !stem.startsWith('common.'));
  return isHost ? stem.toLowerCase() : undefined;
}

/** The name in a path such as `data/clusters/web.yaml`. */
export function clusterOf(path: string): string | undefined {
  const { folders, stem } = stemOf(path);
  return /^clusters?$/.test(folders.at(-1) ?? '') ? stem : undefined;
}
