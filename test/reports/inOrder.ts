import { sortBy } from 'lodash';
import ts from 'typescript';

const { factory } = ts;
const printer = ts.createPrinter({ newLine: ts.NewLineKind.LineFeed });

/**
 * Sorts the members of object types and unions. The compiler gives inferred
 * ones in the order in which it met their names, which any change can upset.
 */
export function inOrder(declarations: string): string {
  const file = ts.createSourceFile(
    'report.d.ts',
    declarations,
    ts.ScriptTarget.Latest,
    true,
  );
  const sorted = <Node extends ts.Node>(nodes: readonly Node[]): Node[] =>
    sortBy(nodes, node =>
      printer.printNode(ts.EmitHint.Unspecified, node, file),
    );
  function visit(original: ts.Node): ts.Node {
    const node = ts.visitEachChild(original, visit, undefined);
    if (ts.isTypeLiteralNode(node)) {
      return factory.createTypeLiteralNode(sorted(node.members));
    }
    return ts.isUnionTypeNode(node)
      ? factory.createUnionTypeNode(sorted(node.types))
      : node;
  }
  return printer
    .printFile(visit(file) as ts.SourceFile)
    .replace(/^\/\/ @/gm, '\n$&');
}
