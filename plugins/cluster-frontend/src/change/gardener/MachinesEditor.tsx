import type { JSX } from 'react';
import { ImageEditor } from '../../form/gardener/editors/ImageEditor';
import { MachineTypeEditor } from '../../form/gardener/editors/PoolSizeEditor';
import { Row } from '../../form/inputs/layout';
import type { SpecEditorProps } from '../types';
import { EachPool } from './pools';
import { WithOptions } from './WithOptions';

export function MachinesEditor(props: SpecEditorProps): JSX.Element {
  return (
    <WithOptions {...props}>
      {options => (
        <EachPool opened={props.opened}>
          {pool => (
            <>
              <MachineTypeEditor {...props} options={options} pool={pool} />
              <Row>
                <ImageEditor {...props} options={options} pool={pool} />
              </Row>
            </>
          )}
        </EachPool>
      )}
    </WithOptions>
  );
}
