import { useRouteRef } from '@backstage/core-plugin-api';
import { Link } from '@backstage/ui';
import type { JSX, ReactNode } from 'react';
import { requestRouteRef } from '../routes';

export function RequestLink(props: {
  id: string;
  small?: boolean;
  children: ReactNode;
}): JSX.Element {
  const requestRoute = useRouteRef(requestRouteRef);
  return (
    <Link
      href={requestRoute({ id: props.id })}
      variant={props.small ? 'body-small' : undefined}
    >
      {props.children}
    </Link>
  );
}
