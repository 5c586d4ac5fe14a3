import type { JsonObject } from '@backstage/types';
import { Alert } from '@backstage/ui';
import type { JSX, ReactNode } from 'react';
import { paths } from '../../form/gardener/shoot';
import { Item } from '../../form/inputs/layout';
import { itemPaths, listAt, textAt } from '../../form/spec/paths';

export function poolTitle(spec: JsonObject, pool: string): string {
  return `Pool: ${textAt(spec, `${pool}.name`) ?? 'unnamed'}`;
}

export function describePool(spec: JsonObject, pool: string): string {
  const [type, min, max] = ['machine.type', 'minimum', 'maximum'].map(field =>
    textAt(spec, `${pool}.${field}`),
  );
  const count = min === max ? max : `${min ?? 0}–${max}`;
  return [
    [count, type].filter(Boolean).join(' × '),
    listAt(spec, `${pool}.zones`).join(', '),
  ]
    .filter(Boolean)
    .join(' in ');
}

export function Workerless(): JSX.Element {
  return (
    <Alert
      icon
      title="This cluster has no worker pools"
      description="It is a control plane alone, and Gardener cannot give it pools later."
    />
  );
}

/** The same inputs for each pool, under what it is today. */
export function EachPool(props: {
  opened: JsonObject;
  children(pool: string): ReactNode;
}): JSX.Element {
  const { opened, children } = props;
  const pools = itemPaths(opened, paths.pools);
  return pools.length === 0 ? (
    <Workerless />
  ) : (
    <>
      {pools.map(pool => (
        <Item
          key={pool}
          title={poolTitle(opened, pool)}
          summary={`Today ${describePool(opened, pool)}`}
        >
          {children(pool)}
        </Item>
      ))}
    </>
  );
}
