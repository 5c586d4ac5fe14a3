import {
  RiAddCircleLine,
  RiAlertLine,
  RiCloseCircleLine,
  RiInformationLine,
  RiLoopRightLine,
  RiPencilLine,
  RiDeleteBinLine,
} from '@remixicon/react';
import type { Change, Finding, Review } from '@slipway/plugin-cluster-common';
import { shortName } from '../ui/format';
import type { StatusWord } from '../ui/StatusLabel';

export const severityWords: Record<Finding['severity'], StatusWord> = {
  error: { label: 'Error', tone: 'bad', icon: RiCloseCircleLine },
  warning: { label: 'Warning', tone: 'warning', icon: RiAlertLine },
  info: { label: 'Note', tone: 'neutral', icon: RiInformationLine },
};

export function changeWord(change: Change): StatusWord {
  if (change.disruption === 'destructive') {
    return { label: 'Destructive', tone: 'bad', icon: RiDeleteBinLine };
  }
  if (change.disruption === 'rolling') {
    return { label: 'Rolls nodes', tone: 'warning', icon: RiLoopRightLine };
  }
  return change.before === undefined
    ? { label: 'New', tone: 'good', icon: RiAddCircleLine }
    : { label: 'Change', tone: 'busy', icon: RiPencilLine };
}

export function describeReviews(reviews: Review[]): string {
  if (reviews.length === 0) {
    return 'Needs no approval.';
  }
  const needs = reviews.map(
    ({ votes, groups }) =>
      `${votes} ${votes === 1 ? 'approval' : 'approvals'} from ${groups.map(shortName).join(' or ')}`,
  );
  return `Needs ${needs.join(', and ')}.`;
}
