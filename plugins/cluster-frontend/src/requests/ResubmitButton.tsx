import { useRouteRef } from '@backstage/core-plugin-api';
import { ButtonLink } from '@backstage/ui';
import { RiPencilLine } from '@remixicon/react';
import {
  type Cluster,
  type ClusterRequest,
  openStates,
} from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { ReadoptButton } from '../change';
import { clusterRouteRef } from '../routes';
import { useFormLink } from './useFormLink';

interface Props {
  request: ClusterRequest;
  cluster: Cluster | undefined;
}

/** A create has a form of its own. The other forms open on the cluster's page. */
function useResubmitLink({ request, cluster }: Props): string | undefined {
  const { id, provider, intent, owner, reason, target, name } = request;
  const { operation, ...fields } = intent;
  const form = useFormLink(provider, 'create');
  const clusterRoute = useRouteRef(clusterRouteRef);
  if (operation === 'create') {
    const formData = JSON.stringify({ ...fields, owner, reason });
    return form && `${form}?${new URLSearchParams({ formData })}`;
  }
  return cluster?.can[operation === 'adopt' ? 'adopt' : 'change'].allowed
    ? `${clusterRoute({ target, name })}?${new URLSearchParams({ resubmit: id })}`
    : undefined;
}

export function ResubmitButton(props: Props): JSX.Element | null {
  const { request, cluster } = props;
  const { state, intent } = request;
  const link = useResubmitLink(props);
  if (state === 'succeeded' || openStates.includes(state)) return null;
  if (intent.operation === 'adopt' && !cluster)
    return <ReadoptButton request={request} />;
  if (!link) return null;
  return (
    <ButtonLink
      variant="secondary"
      href={link}
      iconStart={<RiPencilLine aria-hidden />}
    >
      Edit and resubmit
    </ButtonLink>
  );
}
