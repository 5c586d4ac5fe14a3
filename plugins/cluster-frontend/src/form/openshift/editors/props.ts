import type { OpenShiftOptions } from '@slipway/plugin-cluster-common/internal';
import type { EditorProps } from '../../spec/editor';

export interface OpenShiftEditorProps extends EditorProps {
  /** Absent until the target has answered. */
  offer: OpenShiftOptions | undefined;
}
