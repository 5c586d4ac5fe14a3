import {
  keepDriftAction,
  type RequestSummary,
} from '@slipway/plugin-cluster-common';
import { rotateTokenAction } from '@slipway/plugin-cluster-common/internal';
import upperFirst from 'lodash/upperFirst';
import { mostDisruptiveFirst } from '../plan/planWords';
import { readable } from '../ui/format';

/** An action that is not here reads well as it is, as `hibernate` does. */
const actionVerbs = new Map([
  [keepDriftAction, 'Keep the drift of'],
  ['retry', 'Retry the last operation of'],
  ['maintain', 'Run the maintenance of'],
  ['rotate-credentials-start', 'Start rotating the credentials of'],
  ['rotate-credentials-complete', 'Finish rotating the credentials of'],
  [rotateTokenAction, 'Rotate the bootstrap token of'],
]);

function updateVerb({ changes }: RequestSummary): string {
  const paths = changes.map(change => change.path);
  if (paths.includes('owner')) {
    return 'Hand over';
  }
  if (paths.every(path => path === 'expiresAt')) {
    return 'Change the end date of';
  }
  if (paths.includes('spec.kubernetes.version')) {
    return 'Upgrade';
  }
  return paths.every(path => /\.(minimum|maximum)$/.test(path))
    ? 'Scale'
    : 'Change';
}

function verbOf(request: RequestSummary): string {
  const { operation, action } = request;
  if (operation !== 'update' && operation !== 'operate') {
    return upperFirst(operation);
  }
  return action
    ? (actionVerbs.get(action) ?? upperFirst(action))
    : updateVerb(request);
}

export function requestTitle(request: RequestSummary): string {
  return `${verbOf(request)} ${request.name}`;
}

/** What a list adds to the title: an update's worst change, or else the reason. */
export function requestGist({
  operation,
  changes,
  reason,
}: RequestSummary): string | undefined {
  const [worst, ...others] = mostDisruptiveFirst(changes);
  if (operation !== 'update' || !worst) {
    return reason;
  }
  const more = others.length > 0 ? ` And ${others.length} more.` : '';
  return `${readable(worst.description)}${more}`;
}
