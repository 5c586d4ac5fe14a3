import { child, textOf, type SourceNode } from '../../shared/sourceTree';
import { shorten, type Other } from './manifest';

const hints = new Map([
  [
    'CloudProfile',
    'A profile lists what clusters may use, and Slipway reads it from the target.',
  ],
  [
    'NamespacedCloudProfile',
    'A profile lists what clusters may use, and Slipway reads it from the target.',
  ],
  [
    'Secret',
    'Credentials stay in the Gardener project, where a Shoot names their binding.',
  ],
]);

/** Says what a document is by its kind and name alone. */
export function describeOther(node: SourceNode): Other {
  const { line } = node;
  const kind = textOf(child(node, 'kind'));
  if (
    child(node, 'clusters') &&
    (kind === 'Config' || child(node, 'contexts'))
  ) {
    return {
      line,
      description: 'a kubeconfig',
      hint: 'It gives access to a cluster and does not describe one.',
    };
  }
  if (kind === undefined) return { line, ...describeKindless(node) };

  const name = textOf(child(node, 'metadata', 'name'));
  const named = name === undefined ? '' : ` "${shorten(name)}"`;
  return {
    line,
    description: `the ${shorten(kind)}${named}`,
    hint: /^\W*shoots?\W*$/i.test(kind.normalize('NFKC'))
      ? 'Write the kind as "Shoot".'
      : (nestedShootHint(node) ?? hints.get(kind)),
  };
}

function describeKindless(node: SourceNode): Omit<Other, 'line'> {
  if (node.kind === 'scalar') return { description: 'plain text' };
  if (child(node, 'resource') || child(node, 'terraform_version')) {
    return {
      description: "Terraform's state or JSON syntax",
      hint: 'Import the .tf file or the Shoot itself.',
    };
  }
  return {
    description: 'a document without a kind',
    hint:
      nestedShootHint(node) ?? 'A Shoot has "kind: Shoot" at its top level.',
  };
}

function nestedShootHint(node: SourceNode): string | undefined {
  const nested = findShoot(node);
  return (
    nested &&
    `A Shoot occurs only nested inside it, on line ${nested.line}, and only one at the top level is imported.`
  );
}

function findShoot(node: SourceNode): SourceNode | undefined {
  if (node.kind === 'scalar') return undefined;
  if (textOf(child(node, 'kind')) === 'Shoot') return node;
  for (const each of node.kind === 'list'
    ? node.items
    : node.entries.values()) {
    const found = findShoot(each);
    if (found) return found;
  }
  return undefined;
}
