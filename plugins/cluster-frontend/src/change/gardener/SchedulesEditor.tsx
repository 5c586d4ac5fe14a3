import type { JSX } from 'react';
import { HibernationEditor } from '../../form/gardener/editors/HibernationEditor';
import { valueAt, withValues } from '../../form/spec/paths';
import type { SpecEditorProps } from '../types';

const block = 'spec.hibernation';

export function SchedulesEditor(props: SpecEditorProps): JSX.Element {
  const { opened, onChange } = props;
  return (
    <HibernationEditor
      {...props}
      // Removing the emptied block would wake a cluster that has gone to sleep meanwhile.
      onChange={spec =>
        onChange(
          valueAt(opened, block) && !valueAt(spec, block)
            ? withValues(spec, { [block]: {} })
            : spec,
        )
      }
    />
  );
}
