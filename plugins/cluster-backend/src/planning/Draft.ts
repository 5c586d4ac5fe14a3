import type {
  Caller,
  Change,
  Disruption,
  Intent,
} from '@slipway/plugin-cluster-common';
import type { ClusterRow } from '../inventory/clusterRow';
import type { ProviderPlan } from '../providers/provider';
import type { ConnectedTarget } from '../targets/Targets';
import type { PlannedRecords } from './planRecords';

/** What an intent would do, before anybody has asked what it costs or who must approve. */
export interface Draft {
  intent: Intent;
  caller: Caller;
  target: ConnectedTarget;
  cluster?: ClusterRow;
  /** Something stood in the way, so the provider was not asked. */
  obstructed: boolean;
  substance: ProviderPlan;
  records: PlannedRecords;
  changes: Change[];
  disruption: Disruption;
}
