import type { JsonObject } from '@backstage/types';
import {
  type Change,
  type Difference,
  differencesBetween,
  type Finding,
} from '@slipway/plugin-cluster-common';
import { partition } from 'lodash';
import { error } from '../../shared/findings';

const workersPath = 'installConfig.compute[0].replicas';

function describeScaling(difference: Difference): Change {
  const [from, to] = [Number(difference.before), Number(difference.after)];
  const count = Math.abs(to - from);
  const workers = count === 1 ? 'worker' : `${count} workers`;
  return to > from
    ? {
        ...difference,
        description: `Adds ${count === 1 ? 'a ' : ''}${workers}, making ${to}. Each gets application traffic once it has joined.`,
        disruption: 'none',
      }
    : {
        ...difference,
        description: `Drains and deletes the last ${workers}, leaving ${to}. Data that pods keep on those machines is lost.`,
        disruption: 'destructive',
      };
}

function whyFixed({ address: [top] }: Difference): string {
  if (top === 'release') {
    return 'Slipway does not upgrade OpenShift. The cluster does that itself: use its console or "oc adm upgrade".';
  }
  return top === 'sourceRanges'
    ? 'The firewall rules are made once, at the install. Only the number of workers can change.'
    : 'The cluster was installed with this. Only the number of workers can change: for anything else, request a new cluster.';
}

/** Words for a change in the number of workers, and a refusal of every other. Takes specs as `checkSpec` returns them. */
export function checkChange(
  before: JsonObject,
  after: JsonObject,
): { changes: Change[]; findings: Finding[] } {
  const [scalings, others] = partition(
    differencesBetween(before, after),
    ({ path, before: from, after: to }) =>
      path === workersPath && [from, to].every(Number.isInteger),
  );
  return {
    changes: scalings.map(describeScaling),
    findings: others.map(each =>
      error('field-fixed', each.path, whyFixed(each)),
    ),
  };
}
