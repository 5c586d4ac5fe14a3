import { Button } from '@backstage/ui';
import type { Campaign } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { actorName, readable } from '../../ui/format';
import { Notice } from '../../ui/Notice';
import type { MemberView } from './useMemberView';

/** The cause, then whose move it is. */
export function StopNotice(props: {
  campaign: Campaign;
  onShow: MemberView['show'];
}): JSX.Element {
  const { message = 'It has stopped.', can, requester } = props.campaign;
  return (
    <Notice
      status="danger"
      title={readable(message)}
      action={
        <Button
          variant="secondary"
          onPress={() => props.onShow({ state: 'failed' })}
        >
          Show what failed
        </Button>
      }
    >
      {can.resume.allowed
        ? 'It is your move. Find the cause in the failed requests, then resume or cancel the campaign.'
        : `It waits for ${actorName(requester)} or an approver to resume or cancel it.`}
    </Notice>
  );
}
