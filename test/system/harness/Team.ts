import type {
  Cluster,
  ClusterRef,
  ClusterRequest,
  NewRequest,
} from '@slipway/plugin-cluster-common';
import { eventually } from './eventually';
import type { Portal } from './portal';
import { whenClosed } from './requests';
import { runbookShootSpec } from './runbook';
import type { Session } from './session';

/** A developer of team-a who files requests, and the approver who answers them. */
export class Team {
  static async signIn(portal: Portal): Promise<Team> {
    return new Team(
      await portal.signIn('developer'),
      await portal.signIn('platform-1'),
    );
  }

  private constructor(
    readonly developer: Session,
    readonly approver: Session,
  ) {}

  file(
    cluster: ClusterRef,
    intent: Omit<NewRequest, keyof ClusterRef>,
  ): Promise<ClusterRequest> {
    return this.developer.cluster.createRequest({ ...cluster, ...intent });
  }

  approve({ id, plan }: ClusterRequest): Promise<ClusterRequest> {
    return this.approver.cluster.approve(id, { digest: plan.digest });
  }

  /** Waits for the request to close, which must be in success. */
  async whenSucceeded({ id }: { id: string }): Promise<ClusterRequest> {
    const request = await whenClosed(this.developer, id);
    if (request.state !== 'succeeded') {
      throw new Error(
        `The ${request.operation} is ${request.state}: ${request.message}`,
      );
    }
    return request;
  }

  async carryOut(
    cluster: ClusterRef,
    intent: Omit<NewRequest, keyof ClusterRef>,
  ): Promise<ClusterRequest> {
    return this.whenSucceeded(
      await this.approve(await this.file(cluster, intent)),
    );
  }

  async order(
    target: string,
    name: string,
    spec: object = runbookShootSpec(),
  ): Promise<ClusterRef> {
    await this.carryOut(
      { target, name },
      { operation: 'create', spec: { spec: { ...spec } } },
    );
    return { target, name };
  }

  /** Waits until the portal shows the cluster with these values. */
  whenShown(cluster: ClusterRef, values: object): Promise<Cluster> {
    return eventually(async () => {
      const shown = await this.developer.cluster.getCluster(cluster);
      expect(shown).toMatchObject(values);
      return shown;
    });
  }
}
