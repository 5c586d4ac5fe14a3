import keyBy from 'lodash/keyBy';
import xor from 'lodash/xor';
import { type DOMAttributes, useState } from 'react';

type Reader = 'pointer' | 'focus';

interface Hold<Item> {
  list: string;
  items: Item[];
  readers: Reader[];
}

export interface StillRows<Item> {
  rows: Item[];
  /** The rows that `items` no longer has. */
  departed: Item[];
  /** Whether the rows will move once they are let go. */
  behind: boolean;
  /** For an element around the table. */
  listeners: DOMAttributes<HTMLElement>;
}

const isInRows = (target: EventTarget | null): boolean =>
  target instanceof Element && target.closest('tbody') !== null;

/**
 * Keeps a table's rows in their places while the pointer or the focus is on
 * them, so that a click opens the row that was aimed at. Each stays current.
 */
export function useStillRows<Item>(
  items: Item[],
  idOf: (item: Item) => string,
  /** Differs for each filter, order and page. Undefined while `items` are of the last. */
  list: string | undefined,
): StillRows<Item> {
  const [hold, setHold] = useState<Hold<Item>>();
  if (hold && hold.list !== list) {
    setHold(undefined);
  }

  function note(reader: Reader, isReading: boolean): void {
    setHold(last => {
      if (Boolean(last?.readers.includes(reader)) === isReading) {
        return last;
      }
      const readers = xor(last?.readers, [reader]);
      return list === undefined || readers.length === 0
        ? undefined
        : { list, items: last?.items ?? items, readers };
    });
  }

  const current = keyBy(items, idOf);
  const rows = hold?.items.map(item => current[idOf(item)] ?? item) ?? items;
  return {
    rows,
    departed: rows.filter(row => !items.includes(row)),
    behind:
      rows.length !== items.length ||
      rows.some((row, index) => row !== items[index]),
    listeners: {
      onPointerMoveCapture: ({ target }) => note('pointer', isInRows(target)),
      onPointerLeave: () => note('pointer', false),
      onFocusCapture: ({ target }) => note('focus', isInRows(target)),
      onBlurCapture: event => note('focus', isInRows(event.relatedTarget)),
    },
  };
}
