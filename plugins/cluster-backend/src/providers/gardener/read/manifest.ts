import type { Finding } from '@slipway/plugin-cluster-common';
import type { SourceNode } from '../../shared/sourceTree';

/** Something in a file that may be a Shoot. */
export interface Manifest {
  node: SourceNode;
  /** Terraform has filled in its variables, so a `${` that is left was escaped on purpose. */
  isRendered?: boolean;
}

export interface Manifests {
  manifests: Manifest[];
  findings: Finding[];
  /** Whatever else the file holds. */
  others: Other[];
}

export interface Other {
  line: number;
  /** Such as `a Secret named "cloud"`. Never any of its content. */
  description: string;
  /** What the user may have meant instead. */
  hint?: string;
}

/** Keeps a message short however long a name in the file is. */
export function shorten(text: string): string {
  return text.length > 200 ? `${text.slice(0, 200)}…` : text;
}
