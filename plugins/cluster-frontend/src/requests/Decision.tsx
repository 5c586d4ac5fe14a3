import type { JSX } from 'react';
import { RuleList } from '../plan/RuleList';
import { Code } from '../ui/Code';
import { Hint, Part, Section } from '../ui/layout';
import { Appointment } from '../ui/Time';
import { ActionButtons, type ActionProps } from './ActionButtons';
import styles from './Review.module.css';
import { NextRequest } from './NextRequest';
import { Reviews } from './Reviews';

export function Decision({
  decided,
  ...props
}: ActionProps & {
  /** The reader has just voted, or reviewed the emergency. */
  decided: boolean;
}): JSX.Element {
  const { id, plan, can, answerBy, approvedIn } = props.request;
  const canVote = can.approve.allowed && can.reject.allowed;
  return (
    <Section title="Decision">
      <Reviews request={props.request} />
      {answerBy && (
        <Hint>
          Without its votes, it expires on <Appointment at={answerBy} />.
        </Hint>
      )}
      {decided && (
        <div className={styles.atHand}>
          <NextRequest after={id} />
        </div>
      )}
      <div className={canVote && !decided ? styles.atHand : styles.inPlace}>
        <ActionButtons {...props} actions={['approve', 'reject']} />
      </div>
      {!approvedIn && (
        <Part title="Rules">
          <RuleList policy={plan.policy} />
        </Part>
      )}
      <div>
        <Hint>Plan digest</Hint>
        <Code>{plan.digest}</Code>
      </div>
      <ActionButtons {...props} actions={['cancel', 'emergency']} />
    </Section>
  );
}
