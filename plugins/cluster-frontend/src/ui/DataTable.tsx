import {
  Cell,
  Column,
  Row,
  type SortDescriptor,
  TableBody,
  TableHeader,
  TableRoot,
} from '@backstage/ui';
import type { JSX, ReactNode } from 'react';
import styles from './DataTable.module.css';

export interface DataColumn<Item> {
  label: string;
  /** Fixed, so that nothing moves sideways when a status changes. */
  width?: string;
  /** What its heading sorts by, in a table that has `sorting`. */
  sortKey?: string;
  cell(item: Item): ReactNode;
}

export interface Sorting {
  /** Its column is a `sortKey`. */
  current: SortDescriptor;
  onChange(wanted: SortDescriptor): void;
}

/** The first column names the row. */
export function DataTable<Item>(props: {
  label: string;
  columns: DataColumn<Item>[];
  items: Item[];
  idOf(item: Item): string;
  hrefOf?(item: Item): string;
  sorting?: Sorting;
}): JSX.Element {
  const { label, columns, items, idOf, hrefOf, sorting } = props;
  return (
    <TableRoot
      aria-label={label}
      key={columns.length}
      sortDescriptor={sorting?.current}
      onSortChange={sorting?.onChange}
    >
      <TableHeader>
        {columns.map((column, index) => (
          <Column
            key={column.label}
            id={column.sortKey}
            allowsSorting={Boolean(sorting && column.sortKey)}
            isRowHeader={index === 0}
            style={{ width: column.width }}
          >
            {column.label}
          </Column>
        ))}
      </TableHeader>
      <TableBody>
        {items.map(item => (
          <Row
            className={styles.row}
            key={idOf(item)}
            id={idOf(item)}
            href={hrefOf?.(item)}
          >
            {columns.map(column => (
              <Cell key={column.label} className={styles.cell}>
                {column.cell(item)}
              </Cell>
            ))}
          </Row>
        ))}
      </TableBody>
    </TableRoot>
  );
}
