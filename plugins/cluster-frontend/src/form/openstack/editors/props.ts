import type { OpenStackOptions } from '@slipway/plugin-cluster-common/internal';
import type { EditorProps } from '../../spec/editor';
import type { Distribution } from '../distributions';

export interface OpenStackEditorProps extends EditorProps {
  distribution: Distribution;
  /** Absent until the target has answered. */
  offer: OpenStackOptions | undefined;
}
