import type { JSX } from 'react';

export function Mark({ size }: { size: number }): JSX.Element {
  return <img src="/mark.svg" alt="" width={size} height={size} />;
}
