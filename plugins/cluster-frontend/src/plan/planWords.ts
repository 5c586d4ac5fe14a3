import {
  RiAddCircleLine,
  RiAlertLine,
  RiCloseCircleLine,
  RiInformationLine,
  RiLoopRightLine,
  RiPencilLine,
  RiDeleteBinLine,
} from '@remixicon/react';
import {
  type Change,
  type Disruption,
  type Fact,
  type Finding,
  type Operation,
  type Plan,
  disruptionSchema,
} from '@slipway/plugin-cluster-common';
import sortBy from 'lodash/sortBy';
import { sizeFacts } from '../ui/format';
import type { StatusWord } from '../ui/StatusLabel';

export const severityWords: Record<Finding['severity'], StatusWord> = {
  error: { label: 'Error', tone: 'bad', icon: RiCloseCircleLine },
  warning: { label: 'Warning', tone: 'warning', icon: RiAlertLine },
  info: { label: 'Note', tone: 'neutral', icon: RiInformationLine },
};

export const disruptionWords: Record<Disruption, StatusWord> = {
  none: { label: 'No disruption', tone: 'neutral', icon: RiPencilLine },
  rolling: { label: 'Rolling', tone: 'warning', icon: RiLoopRightLine },
  destructive: { label: 'Destructive', tone: 'bad', icon: RiDeleteBinLine },
};

export function changeWord(change: Change, operation: Operation): StatusWord {
  return operation === 'create' && change.path === ''
    ? { label: 'New', tone: 'good', icon: RiAddCircleLine }
    : disruptionWords[change.disruption];
}

export function mostDisruptiveFirst<Item extends { disruption: Disruption }>(
  changes: Item[],
): Item[] {
  return sortBy(
    changes,
    change => -disruptionSchema.options.indexOf(change.disruption),
  );
}

export function planFacts(plan: Plan): { title: string; facts: Fact[] } {
  return {
    title:
      plan.intent.operation === 'update'
        ? 'The cluster afterwards'
        : 'The cluster',
    facts: [...plan.facts, ...sizeFacts(plan.size)],
  };
}
