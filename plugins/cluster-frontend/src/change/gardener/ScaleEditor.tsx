import type { JSX } from 'react';
import { NodeCountEditor } from '../../form/gardener/editors/PoolSizeEditor';
import { Row } from '../../form/inputs/layout';
import type { SpecEditorProps } from '../types';
import { EachPool } from './pools';

export function ScaleEditor(props: SpecEditorProps): JSX.Element {
  return (
    <EachPool opened={props.opened}>
      {pool => (
        <Row>
          <NodeCountEditor {...props} pool={pool} />
        </Row>
      )}
    </EachPool>
  );
}
