import type { Plan, PlanGroup } from '@slipway/plugin-cluster-common';
import { uniq } from 'lodash';
import { canonicalJson, sha256 } from '../../audit/hash';

export interface Group {
  id: string;
  summary: Omit<PlanGroup, 'id' | 'size'>;
}

/** Plans are equal if they read alike and warn of the same things, so no member hides behind another. */
export function groupOf({
  provider,
  changes,
  disruption,
  ...plan
}: Plan): Group {
  const findings = plan.findings.filter(
    ({ severity }) => severity === 'warning',
  );
  const warnings = uniq(
    findings.map(({ code, message }) =>
      // Every rule's warning has this code.
      code === 'policy-warning' ? message : code,
    ),
  ).sort();
  return {
    id: sha256(canonicalJson({ provider, changes, warnings })).slice(0, 32),
    summary: { provider, changes, disruption, findings },
  };
}
