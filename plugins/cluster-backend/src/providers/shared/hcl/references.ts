import type { Node } from 'web-tree-sitter';

/** How many attributes after each root belong to the name, as in `data.type.name.field`. */
const nameLengths = new Map([
  ['var', 1],
  ['local', 1],
  ['module', 2],
  ['data', 3],
]);

export function nameLengthOf(root: Node): number {
  return nameLengths.get(root.text) ?? 1;
}

/** Each reference to a variable, local, module or data source, as its root and the rest of its name. */
export function* referencesIn(node: Node): Generator<Node[]> {
  // Not by siblings, which the parser finds only by walking down from the root.
  const pending = [node];
  for (let next = pending.pop(); next; next = pending.pop()) {
    const children = next.namedChildren;
    for (const [index, root] of children.entries()) {
      if (root.type !== 'variable_expr' || !nameLengths.has(root.text))
        continue;
      const rest = children.slice(index + 1, index + 1 + nameLengthOf(root));
      yield [root, ...rest.filter(({ type }) => type === 'get_attr')];
    }
    for (const child of [...children].reverse()) pending.push(child);
  }
}
