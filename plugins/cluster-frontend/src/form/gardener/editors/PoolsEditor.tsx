import { Button, Flex, Text } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import type { JSX } from 'react';
import { Item } from '../../inputs/layout';
import { itemPaths, textAt, withoutItem } from '../../spec/paths';
import { withAnotherPool } from '../edits';
import { paths } from '../shoot';
import { PoolDetailsSection } from './PoolDetailsSection';
import { PoolSizeEditor } from './PoolSizeEditor';
import type { ShootEditorProps } from './props';

export function PoolsEditor(props: ShootEditorProps): JSX.Element {
  const { spec, onChange } = props;
  const pools = itemPaths(spec, paths.pools);
  return (
    <Flex direction="column" gap="3">
      {pools.length === 0 && (
        <Text color="secondary">
          No worker pools: the cluster is a control plane alone.
        </Text>
      )}
      {pools.map((pool, index) => (
        <Item
          key={pool}
          title={`Pool: ${textAt(spec, `${pool}.name`) ?? 'unnamed'}`}
          onRemove={
            pools.length > 1
              ? () => onChange(withoutItem(spec, paths.pools, index))
              : undefined
          }
        >
          <PoolSizeEditor {...props} pool={pool} />
          <PoolDetailsSection {...props} pool={pool} />
        </Item>
      ))}
      <div>
        <Button
          variant="secondary"
          iconStart={<RiAddLine aria-hidden />}
          onPress={() => onChange(withAnotherPool(spec))}
        >
          Add a worker pool
        </Button>
      </div>
    </Flex>
  );
}
