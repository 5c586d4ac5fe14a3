import { Button, Flex, Text } from '@backstage/ui';
import { RiAddLine } from '@remixicon/react';
import { type JSX, useState } from 'react';
import { PoolDetailsSection } from '../../form/gardener/editors/PoolDetailsSection';
import {
  MachineTypeEditor,
  NodeCountEditor,
  ZonesEditor,
} from '../../form/gardener/editors/PoolSizeEditor';
import { withAnotherPool } from '../../form/gardener/edits';
import { paths } from '../../form/gardener/shoot';
import { FindingNote } from '../../form/inputs/FindingNote';
import { Item, Row } from '../../form/inputs/layout';
import {
  itemPaths,
  listAt,
  textAt,
  valueAt,
  withValues,
  withoutItem,
} from '../../form/spec/paths';
import type { SpecEditorProps } from '../types';
import { Workerless, describePool, poolTitle } from './pools';
import { WithOptions } from './WithOptions';

export function PoolListEditor(props: SpecEditorProps): JSX.Element {
  const { opened, spec, onChange } = props;
  const existing = itemPaths(opened, paths.pools);
  const pools = itemPaths(spec, paths.pools);
  // The kept pools come first in the spec. A name would not tell them from the
  // new ones, since a new name can pass through an old one as it is typed.
  const [kept, setKept] = useState(() => {
    const names = pools.map(pool => textAt(spec, `${pool}.name`));
    return existing.filter(pool =>
      names.includes(textAt(opened, `${pool}.name`)),
    );
  });
  if (existing.length === 0) return <Workerless />;

  const keep = (wanted: (pool: string) => boolean): void => {
    const next = existing.filter(wanted);
    const added = listAt(spec, paths.pools).slice(kept.length);
    setKept(next);
    onChange(
      withValues(spec, {
        [paths.pools]: [
          ...next.map(pool => valueAt(opened, pool) ?? {}),
          ...added,
        ],
      }),
    );
  };
  const canRemove = pools.length > 1;

  return (
    <WithOptions {...props}>
      {options => (
        <>
          {existing.map(pool => (
            <Item
              key={pool}
              title={poolTitle(opened, pool)}
              summary={describePool(opened, pool)}
              onRemove={
                canRemove && kept.includes(pool)
                  ? () => keep(other => other !== pool && kept.includes(other))
                  : undefined
              }
            >
              {!kept.includes(pool) && (
                <Flex justify="between" align="center">
                  <FindingNote
                    severity="warning"
                    message="It is removed, with its nodes."
                  />
                  <Button
                    variant="secondary"
                    onPress={() =>
                      keep(other => other === pool || kept.includes(other))
                    }
                  >
                    Keep it
                  </Button>
                </Flex>
              )}
            </Item>
          ))}
          {pools.slice(kept.length).map((pool, index) => (
            <Item
              key={index}
              title={poolTitle(spec, pool)}
              summary="New"
              onRemove={
                canRemove
                  ? () =>
                      onChange(
                        withoutItem(spec, paths.pools, kept.length + index),
                      )
                  : undefined
              }
            >
              <MachineTypeEditor {...props} options={options} pool={pool} />
              <Row>
                <NodeCountEditor {...props} pool={pool} />
              </Row>
              <ZonesEditor {...props} options={options} pool={pool} />
              <PoolDetailsSection {...props} options={options} pool={pool} />
            </Item>
          ))}
          <Flex direction="column" align="start" gap="1">
            <Button
              variant="secondary"
              iconStart={<RiAddLine aria-hidden />}
              onPress={() => onChange(withAnotherPool(spec, opened))}
            >
              Add a worker pool
            </Button>
            <Text variant="body-small" color="secondary">
              It starts as a copy of the last one, labels and taints included.
              {!canRemove &&
                ' The only pool can be removed once there is another.'}
            </Text>
          </Flex>
        </>
      )}
    </WithOptions>
  );
}
