import { Text } from '@backstage/ui';
import type { JSX } from 'react';
import { Section } from '../ui/layout';
import { Remark } from '../ui/Remark';
import { ActionButtons, type ActionProps } from './ActionButtons';
import { EmergencyLabel } from './EmergencyLabel';

export function EmergencySection(props: ActionProps): JSX.Element | null {
  const { emergency } = props.request;
  if (!emergency) {
    return null;
  }
  const { by, at, reason, review } = emergency;
  return (
    <Section
      title="It ran without its votes"
      aside={<EmergencyLabel request={props.request} />}
    >
      <Remark by={by} at={at} text={reason} />
      {review ? (
        <Remark by={review.by} at={review.at} text={review.comment} />
      ) : (
        <Text as="p">
          It stays flagged until a second person has reviewed it.
        </Text>
      )}
      <ActionButtons {...props} actions={['reviewEmergency']} />
    </Section>
  );
}
