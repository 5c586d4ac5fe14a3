import { Select } from '@backstage/ui';
import type { ClusterOrder } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';

type Order = Required<ClusterOrder>;

const names: Record<Order['sort'], Record<Order['order'], string>> = {
  name: { asc: 'By name', desc: 'By name, reversed' },
  health: { asc: 'Least healthy first', desc: 'Healthiest first' },
  version: { asc: 'Oldest version first', desc: 'Newest version first' },
  owner: { asc: 'By owner', desc: 'By owner, reversed' },
  target: { asc: 'By target', desc: 'By target, reversed' },
};

const options = Object.entries(names).flatMap(([sort, orders]) =>
  Object.entries(orders).map(([order, label]) => ({
    id: `${sort} ${order}`,
    label,
  })),
);

/** Every order, also where the screen has no room for its column. */
export function OrderSelect(props: {
  value: Order;
  onChange(sort: string, order: string): void;
}): JSX.Element {
  return (
    <Select
      aria-label="Order"
      style={{ flex: '0 0 12rem' }}
      options={options}
      value={`${props.value.sort} ${props.value.order}`}
      onChange={id => {
        const [sort, order] = `${id}`.split(' ');
        props.onChange(sort, order);
      }}
    />
  );
}
