import { Text } from '@backstage/ui';
import type { JSX } from 'react';
import { CountInput } from '../../form/inputs/CountInput';
import { Item } from '../../form/inputs/layout';
import { paths } from '../../form/openstack/distributions';
import { poolRoles, poolTitle } from '../../form/openstack/editors/PoolEditor';
import { bindNumber } from '../../form/spec/editor';
import { itemPaths } from '../../form/spec/paths';
import type { SpecEditorProps } from '../types';

export function ScaleEditor(props: SpecEditorProps): JSX.Element {
  const { spec } = props;
  const pools = itemPaths(spec, paths.pools);
  return (
    <>
      {pools.length === 0 && (
        <Text color="secondary">
          This cluster has no pools. Use "Add or remove machines".
        </Text>
      )}
      {pools.map(pool => (
        <Item
          key={pool}
          title={poolTitle(spec, pool)}
          summary={poolRoles(spec, pool)}
        >
          <CountInput {...bindNumber(props, `${pool}.count`)} label="Servers" />
        </Item>
      ))}
    </>
  );
}
