import type { GardenerOptions } from '@slipway/plugin-cluster-common/internal';
import type { EditorProps } from '../../spec/editor';

export interface ShootEditorProps extends EditorProps {
  /** Absent while the target has not said what it offers. */
  options: GardenerOptions | undefined;
}

export interface PoolEditorProps extends ShootEditorProps {
  /** The pool's path in the spec. */
  pool: string;
}
