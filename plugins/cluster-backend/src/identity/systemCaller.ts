import type { Caller } from '@slipway/plugin-cluster-common';
import { systemActor } from '../audit/entry';

/** Slipway, when it files what an earlier approval covers. It may ask about any cluster, and is in no group to vote with. */
export const systemCaller: Caller = {
  user: systemActor,
  groups: [],
  approver: true,
};
