import { useRouteRef } from '@backstage/core-plugin-api';
import {
  entityRouteParams,
  entityRouteRef,
} from '@backstage/plugin-catalog-react';
import { Link } from '@backstage/ui';
import type { JSX } from 'react';
import { shortName } from './format';

export function EntityLink(props: { entityRef: string }): JSX.Element {
  const entityRoute = useRouteRef(entityRouteRef);
  return (
    <Link href={entityRoute(entityRouteParams(props.entityRef))}>
      {shortName(props.entityRef)}
    </Link>
  );
}
