import { Text } from '@backstage/ui';
import type { PolicyDecision } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { readable } from '../ui/format';
import { Hint } from '../ui/layout';
import { RowItem, Rows } from '../ui/Rows';
import { StatusLabel } from '../ui/StatusLabel';
import { ruleWord } from './policyWords';

/** The rules that matched, and why none may approve by itself. */
export function RuleList({
  policy,
}: {
  policy: Pick<PolicyDecision, 'outcome' | 'rules' | 'neverAutomatic'>;
}): JSX.Element {
  const { rules, neverAutomatic } = policy;
  return (
    <>
      {rules.length === 0 ? (
        <Text as="p" color="secondary">
          No policy rule matched.
        </Text>
      ) : (
        <Rows label="Rules">
          {rules.map(rule => (
            <RowItem
              key={rule.name}
              lead={<StatusLabel word={ruleWord(rule, policy)} />}
            >
              {rule.name}
              {rule.message && <Hint>{readable(rule.message)}</Hint>}
            </RowItem>
          ))}
        </Rows>
      )}
      {neverAutomatic.length > 0 && (
        <Text as="p" color="secondary">
          No rule can approve this by itself.{' '}
          {readable(neverAutomatic.join(' '))}
        </Text>
      )}
    </>
  );
}
