import type { ProviderPlan } from '../provider';

export const emptyPlan: ProviderPlan = {
  pinned: {},
  findings: [],
  facts: [],
  changes: [],
  unmodelled: [],
  files: [],
};
