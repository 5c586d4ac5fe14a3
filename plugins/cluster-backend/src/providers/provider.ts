import type { JsonObject } from '@backstage/types';
import type {
  Access,
  AccessRequest,
  Change,
  ClusterExport,
  Difference,
  Outlook,
  ClusterStatus,
  Environment,
  Fact,
  Finding,
  Intent,
  Plan,
  Size,
  SpecChange,
} from '@slipway/plugin-cluster-common';
import type { ProviderDeclaration } from '@slipway/plugin-cluster-common/internal';
import type { z } from 'zod';
import type { CredentialsLife } from '../connectors/CredentialsLife';
import type { ClusterSecrets, Made, TargetRecords } from './records';

/** One way to make clusters. The core owns approval, retries and storage. */
export interface Provider<Config = unknown> {
  declaration: ProviderDeclaration;

  /** What the platform team does about a target's faults, in a sentence or two each. */
  remedies: { credentials: string; rights: string };

  /** The target's keys other than those that every target has. Strict. */
  configSchema: z.ZodType<Config>;

  /**
   * Users' own files to specs. Pure. Resolves to nothing if the text is not
   * this provider's kind of file, and throws an `InputError` with the line and
   * the cause if it cannot be read. The first provider to answer is heard.
   */
  read(text: string): Promise<ReadResult | undefined>;

  /** What a spec is priced by. Pure, and never throws. */
  footprint(spec: JsonObject): Footprint;

  /** The addresses that a spec gives its nodes. Pure, quick, and never throws. */
  nodeRanges(spec: JsonObject): NodeRange[];

  /** The labels and annotations in a stored spec, where it has a place for them. Pure, and never throws. */
  labels?(spec: JsonObject): Map<string, string>;

  /** Calls nobody. Throws if the config names a file that cannot be used. */
  connect(config: Config, target: TargetContext): Connection;
}

export interface TargetContext {
  readOnly: boolean;
  /** Host names, addresses and ranges: all that the portal may call because a user named it. */
  allowedServers: string[];
  records: TargetRecords;
}

export interface Footprint {
  /** One for each pool. The type is the key of a price list. */
  machines: { type: string; min: number; max: number }[];
  /** The share of a month in which they run, from 0 to 1. The same at any moment. */
  awake: number;
}

export interface NodeRange {
  path: string;
  cidr: string;
}

export interface ReadResult {
  items: { name: string; spec: JsonObject }[];
  /** Names everything that was taken out. */
  findings: Finding[];
}

/**
 * A provider bound to one target. Every method throws `TargetUnavailableError`
 * when the target cannot be reached or refuses the credentials.
 */
export interface Connection {
  /** The same for two targets that name the same place, however they sign in. */
  place: string;

  check(): Promise<TargetCheck>;

  /** Of the credentials as their files are now, if they state an end. Calls nobody. */
  credentialsLife(): CredentialsLife | undefined;

  /** By name, the CA bundles in PEM of clusters whose status has none. */
  authorities?(): Promise<Map<string, string>>;

  /** What the target offers now, for the forms. */
  options(): Promise<JsonObject>;

  /**
   * Pure rules, then live checks; changes nothing outside. Reports every
   * problem at once. Planning the pinned intent again gives the same changes.
   */
  plan(input: PlanInput): Promise<ProviderPlan>;

  /**
   * The patch that makes a change to a cluster of this stored spec, or nothing for a
   * kind of change that the provider does not take. Pure, and never throws.
   * The plan judges the patch, and resolves a version that it leaves open.
   */
  amend?(change: SpecChange, spec: JsonObject): Amendment | undefined;

  /** By step id. Each looks first, and makes only what is missing. */
  steps: Record<string, Step>;

  /**
   * Whether a needed step may start. Pure. While it may not, the run has no task
   * and no deadline. A step that was ready once is not asked about again,
   * unless the request is retried.
   */
  ready?(input: ReadinessInput): Readiness;

  /**
   * Lists the target, then follows it until `signal` aborts. It rides out
   * routine ends of a watch, and lists again where it has lost its place.
   */
  observe(signal: AbortSignal): AsyncIterable<InventoryEvent>;

  /**
   * Whether the cluster, as last observed, is in the state that a run wrote.
   * Pure. The core itself ends a delete when the cluster is gone.
   */
  judge(input: {
    plan: Plan;
    results: StepResults;
    observation: Observation;
  }): Convergence;

  /**
   * The spec that counts as approved once a plan's steps are done. Pure. What
   * others changed meanwhile stays out of it, and so stays drift. Without
   * results, it is what the plan would make of `previous`.
   */
  approvedSpec(input: {
    plan: Plan;
    results: StepResults;
    previous: JsonObject;
  }): JsonObject;

  /** How a cluster departs from a spec that it had or should have, less the server's defaults. Pure. */
  compare(input: {
    expected: JsonObject;
    observation: Observation;
  }): Departure[];

  outlook(observation: Observation): Promise<Outlook>;

  /** The cluster as other tools' files, which `read` turns back into the same spec. Pure. */
  write(cluster: { name: string; spec: JsonObject }): ClusterExport;

  /** Where the provider can give short-lived access. Refuses with a `ConflictError` if the cluster of that name is another by now, or cannot give one yet. */
  kubeconfig?(
    cluster: { name: string; externalId: string },
    request: Required<AccessRequest>,
    /** The ref of whoever asks. */
    user: string,
  ): Promise<Access>;

  /**
   * Where somebody else's tool deploys the cluster: checks an owner's kubeconfig,
   * and gives what is to be stored. Calls nobody. Refuses with an `InputError`.
   */
  acceptKubeconfig?(text: string): { kubeconfig: string; server: string };

  /**
   * For a provider with both `kubeconfig` and `acceptKubeconfig`. A cluster that somebody
   * else built takes a kubeconfig and gives none; any other does the reverse. Pure.
   */
  isBuiltByOthers?(observation: Observation): boolean;
}

export type Amendment =
  | { patch: JsonObject }
  /** The cluster has the change already, or cannot take it. */
  | { state: 'unchanged' | 'excluded'; message: string };

export interface TargetCheck {
  /** Such as "project ma-24 at https://garden.example". */
  description: string;
  /** Such as "create shoots". A read-only target misses only reading rights. */
  missingRights: string[];
}

export interface Departure extends Difference {
  /** Set where the provider did it by itself, such as "Gardener's maintenance". That is not drift. */
  doneBy?: string;
}

export interface PlanInput {
  /**
   * Never a release, nor an update without a patch: those touch only Slipway's records.
   * A provider with a `stateFile` or a `soleCopy` does get an update that asks for nothing at all, to plan repairs.
   */
  intent: Intent;
  /**
   * What Slipway knows of the cluster, for all but a create. A live cluster is
   * this one if it has that external id or, until that is known, that `id` as its mark.
   */
  cluster?: { id?: string; externalId?: string };
  /** In place of `cluster`, to adopt one that Slipway cannot see. The plan then pins its spec. */
  stateFile?: string;
  /** Plans that are given the same object may share what they read of the target's offer, never of a cluster. */
  batch?: object;
}

export interface ProviderPlan {
  /** Replaces these fields of the intent, with nothing left to float. */
  pinned: Pick<Intent, 'spec' | 'patch'>;
  /** Of the live cluster that was planned against. Steps touch no other. */
  externalId?: string;
  /** A create of a cluster that is already there has the code `cluster-exists`. */
  findings: Finding[];
  facts: Fact[];
  /** None for an update that would change nothing. */
  changes: Change[];
  /** Fields that the provider does not model, and that the plan sets, changes or removes. */
  unmodelled: string[];
  files: Plan['files'];
  /** What the plan makes, or a delete removes, by project. The request's page shows a table for each. */
  resources?: Plan['resources'];
  /** Ids of the operation's steps that this plan can do without. */
  skippedSteps?: string[];
  /** The whole spec afterwards; for a delete, as it is. Absent if there is no such cluster. */
  spec?: JsonObject;
  /** Those that the plan brings in or changes. One that the target does not allow needs a person. */
  references?: Reference[];
  size?: Size;
  /** What the spec itself says; the stricter of this and the intent's holds. */
  environment?: Environment;
}

/** A spec's mention of something outside it. */
export interface Reference {
  kind: 'secret' | 'server';
  path: string;
  /** A secret's name, or a server's host name or address without its port. */
  name: string;
}

/** What it returns is stored, and shown to the task: never a secret. */
export type Step = (context: StepContext) => Promise<JsonObject | void>;

/** By step id. */
export type StepResults = Record<string, JsonObject | undefined>;

export interface StepContext {
  /** Goes on everything that a step makes, as Slipway's mark. */
  clusterId: string;
  /** Tells a repeat of this request's write from an earlier request's. */
  requestId: string;
  plan: Plan;
  /** A user ref, or `slipway` for a deletion at an end date. */
  requester: string;
  /** Who voted for it, or ran it as an emergency. Empty if a rule or an earlier approval allowed it. */
  approvers: string[];
  /** Aborts when the request is cancelled or the step's lease is lost. */
  signal: AbortSignal;
  /** Throws once the request is cancelled, so log just before each write. */
  log: (message: string) => Promise<void>;
  /** Notes in the cluster's ledger that something was made. Safe to repeat. */
  record: (made: Made) => Promise<void>;
  /** Takes something out of the ledger, once it is gone. Safe to repeat. */
  forget: (made: Made) => Promise<void>;
  /** The ledger as it is now. */
  readLedger: () => Promise<Made[]>;
  /** For what must stay out of the log, the ledger and the step's result. */
  secrets: ClusterSecrets;
}

export interface Observation {
  name: string;
  /** Tells this cluster from an earlier or later one of the same name. */
  externalId: string;
  /** The `clusterId` in Slipway's mark, if it carries one. */
  mark?: string;
  /** The live spec, less what the server fills in. */
  spec: JsonObject;
  /** Holds no value that moves while nothing happens, such as a probe time. Budgets go by its `size`. */
  status: Omit<ClusterStatus, 'lastSeen'>;
  /** What the spec says of it. */
  environment?: Environment;
  /** What `judge`, `compare` and `outlook` need besides; private to the provider. */
  revision: JsonObject;
}

export type InventoryEvent =
  /** Sent before a complete list is asked for. */
  | { type: 'listing' }
  | { type: 'seen'; observations: Observation[] }
  /** Every cluster has been seen since `listing`. */
  | { type: 'listed' }
  | { type: 'gone'; name: string; externalId: string };

export interface ReadinessInput {
  stepId: string;
  plan: Plan;
  /** Of the steps before it. */
  results: StepResults;
  /**
   * Absent until the cluster is seen, and once it is gone. It may be from before
   * the earlier steps' writes, so hold it against their `results` or the plan.
   */
  observation?: Observation;
  /** Whether a person has confirmed this step's `confirmation`. */
  isConfirmed: boolean;
}

export type Readiness =
  | { state: 'ready' }
  | {
      state: 'waiting';
      /** What it waits for, for the request's page. It may change as things move on. */
      message: string;
      /** What an owner or approver can vouch for, such as "Puppet has run on every host." */
      confirmation?: string;
    };

export type Convergence =
  /** `forPerson` says what somebody has to do first. No deadline runs meanwhile. */
  | { state: 'waiting'; forPerson?: string }
  | { state: 'succeeded' }
  | { state: 'failed'; message: string };
