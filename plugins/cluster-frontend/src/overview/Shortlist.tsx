import { Button, Flex } from '@backstage/ui';
import { type JSX, type ReactNode, useState } from 'react';
import { formatCount } from './overviewWords';

/** The first few items, and a button for the rest. */
export function Shortlist<Item>(props: {
  items: Item[];
  size: number;
  /** Completes "Show all 200 …". */
  what: string;
  children: (shown: Item[]) => ReactNode;
}): JSX.Element {
  const { items, size, what, children } = props;
  const [isWhole, setWhole] = useState(false);
  return (
    <>
      {children(isWhole ? items : items.slice(0, size))}
      {items.length > size && (
        <Flex>
          <Button
            variant="secondary"
            aria-expanded={isWhole}
            onPress={() => setWhole(!isWhole)}
          >
            {isWhole
              ? `Show fewer ${what}`
              : `Show all ${formatCount(items.length)} ${what}`}
          </Button>
        </Flex>
      )}
    </>
  );
}
