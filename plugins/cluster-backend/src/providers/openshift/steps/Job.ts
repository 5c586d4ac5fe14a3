import type { JsonObject } from '@backstage/types';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import type { StepContext } from '../../provider';
import { listOf } from '../../shared/suggest';
import type { Machine } from '../cluster';
import {
  assertCertificatesFresh,
  type Installation,
  readBootstrapIgnition,
  requireInstallation,
} from '../installer';
import { nodesOf } from '../nodes';
import { placeholderOf } from '../progress';
import {
  ClusterResources,
  type Layout,
  type Stage,
  type Supplies,
} from '../resources';
import type { Site } from '../Site';
import { layoutFor } from '../spec';

/** What a step is given once the cluster is known to be its own. */
export interface Order {
  site: Site;
  step: StepContext;
  /** As approved before this request. */
  previous: JsonObject;
  /** What the run is to bring about. */
  spec: JsonObject;
}

/** One step's work on a cluster for which the installer has run. */
export class Job {
  readonly step: StepContext;
  readonly layout: Layout;
  readonly previousLayout: Layout;
  readonly resources: ClusterResources;

  static async open(order: Order): Promise<Job> {
    return new Job(order, await requireInstallation(order.step.secrets));
  }

  constructor(
    { site, step, previous, spec }: Order,
    readonly installation: Installation,
  ) {
    const { name } = step.plan.intent;
    const { infraId } = installation;
    this.step = step;
    this.layout = layoutFor(site, { name, spec }, infraId);
    this.previousLayout = layoutFor(site, { name, spec: previous }, infraId);
    this.resources = new ClusterResources(site.google, step, this.layout);
  }

  get supplies(): Supplies {
    const { image, ignition } = this.installation;
    return {
      image: async () =>
        `projects/${image.project}/global/images/${image.name}`,
      ignition: async role =>
        role === 'bootstrap'
          ? readBootstrapIgnition(this.step.secrets)
          : ignition[role],
    };
  }

  async make(stage: Stage): Promise<void> {
    const { step, installation } = this;
    assertCertificatesFresh(installation);
    try {
      await this.resources.make(stage, this.supplies);
    } catch (failure) {
      // A write that was cut off may have landed without its entry in the ledger.
      if (step.signal.aborted || failure instanceof TargetUnavailableError) {
        await step.record(placeholderOf(step));
      }
      throw failure;
    }
  }

  /** Every master and worker. There is no use in waiting for a cluster that lacks one. */
  async machines(): Promise<Machine[]> {
    const live = await this.resources.machines();
    const { found, missing } = nodesOf(this.layout, live);
    if (missing.length === 0) return found;
    throw new Error(
      `These instances are gone from project ${this.layout.projectID}: ${listOf(missing)}.`,
    );
  }
}
