import { maxNesting } from './limits';
import { errorAt, type SourceNode } from './sourceTree';

/** Roughly in characters of JSON. Real files repeat a few thousand. */
const maxRepeatedSize = 2_000_000;
const sizeOfNode = 16;

interface Extent {
  size: number;
  depth: number;
}

/**
 * Bounds what references (aliases, variables) add to one file. A node that is
 * used twice is measured once, so a bomb is refused without being expanded.
 */
export class TreeMeter {
  private readonly extents = new WeakMap<SourceNode, Extent>();
  private repeated = 0;

  /** Counts one more use of a node. `what` names the references, as in "Aliases". */
  repeat(node: SourceNode, line: number, what: string): SourceNode {
    this.repeated += this.measure(node).size;
    if (this.repeated > maxRepeatedSize) {
      throw errorAt(line, `${what} expand to more than 2 MB.`);
    }
    return node;
  }

  checkNesting(node: SourceNode): SourceNode {
    this.measure(node);
    return node;
  }

  private measure(node: SourceNode): Extent {
    if (node.kind === 'scalar') {
      const text = node.spelling ?? String(node.value);
      return { size: sizeOfNode + text.length, depth: 0 };
    }
    const known = this.extents.get(node);
    if (known) return known;

    const extent = { size: sizeOfNode, depth: 1 };
    const children = node.kind === 'list' ? node.items.entries() : node.entries;
    for (const [key, value] of children) {
      const { size, depth } = this.measure(value);
      extent.size += size + (typeof key === 'string' ? key.length : 0);
      extent.depth = Math.max(extent.depth, depth + 1);
    }
    if (extent.depth > maxNesting) throw nestingError(node.line);
    this.extents.set(node, extent);
    return extent;
  }
}

export function nestingError(line: number): Error {
  return errorAt(line, `Values nest more than ${maxNesting} levels deep.`);
}
