import { ButtonLink } from '@backstage/ui';
import { RiExternalLinkLine } from '@remixicon/react';
import type { Cluster } from '@slipway/plugin-cluster-common';
import type { JSX, ReactNode } from 'react';
import { useOutlook } from '../api/queries';
import { ChangeMenu } from '../change';
import { Inline } from '../ui/layout';

export function ClusterActions(props: {
  cluster: Cluster;
  children?: ReactNode;
}): JSX.Element {
  const consoleUrl = useOutlook(props.cluster).data?.consoleUrl;
  return (
    <Inline>
      {props.children}
      {consoleUrl && (
        <ButtonLink
          variant="secondary"
          href={consoleUrl}
          target="_blank"
          rel="noreferrer"
          iconEnd={<RiExternalLinkLine aria-hidden />}
        >
          Provider's console
        </ButtonLink>
      )}
      <ChangeMenu cluster={props.cluster} />
    </Inline>
  );
}
