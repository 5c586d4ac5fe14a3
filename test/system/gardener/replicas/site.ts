import type { NewRequest } from '@slipway/plugin-cluster-common';
import { startGarden } from '@slipway/sandbox';
import { parse } from 'yaml';
import { Cleanups } from '../../harness/Cleanups';
import { type RealGarden, startRealGarden } from '../../harness/garden';
import { type Portal, startPortal } from '../../harness/portal';
import { Recorder } from '../../harness/Recorder';
import { type Relay, startRelay } from '../../harness/relay';
import type { Replica } from '../../harness/Replica';
import { runbookShootSpec } from '../../harness/runbook';
import { type DemoUser, type Session, signIn } from '../../harness/session';

const users = [
  'developer',
  'other-developer',
  'platform-1',
  'platform-2',
  'auditor',
] as const;

/** The names of the replicas' kubeconfig files. Each has a token of its own, by which the relay knows it. */
const kubeconfigNames = ['garden', 'second'];

const config = {
  cluster: {
    policy: {
      production: {
        when: "environment == 'production'",
        effect: 'review',
        votes: 2,
      },
    },
    budgets: [
      { owner: 'group:default/team-b', targets: ['garden'], clusters: 5 },
      { owner: 'group:default/auditors', targets: ['garden'], cpus: 15 },
      { owner: 'group:default/auditors', targets: ['stand-in'], cost: 3000 },
    ],
    timing: { checkpoint: { seconds: 5 } },
  },
};

export function tokenIn(kubeconfig: string): string {
  return parse(kubeconfig).users[0].user.token;
}

/** Production, which takes two votes here. */
export function order(name: string, rest?: Partial<NewRequest>): NewRequest {
  return {
    operation: 'create',
    target: 'garden',
    name,
    environment: 'production',
    spec: { spec: runbookShootSpec() },
    ...rest,
  };
}

/** Two replicas on one PostgreSQL, and a real kube-apiserver behind a relay. Replicas are 0 and 1. */
class Site {
  garden!: RealGarden;
  network!: Relay;
  portal!: Portal;
  /** Has every reply and signal that the sessions below got. */
  readonly recorder = new Recorder();
  /** Each user's session at each replica. */
  readonly at: Record<DemoUser, Session>[] = [];
  /** Every token that the garden has given out, with the replica that got it. */
  readonly tokens = new Map<string, number>();
  standInToken!: string;
  readonly cleanups = new Cleanups();

  async start(): Promise<void> {
    this.garden = this.cleanups.add(await startRealGarden('v1.107'));
    this.network = this.cleanups.add(await startRelay(this.garden));
    // A CRD cannot have the kubeconfig subresources.
    const standIn = this.cleanups.add(
      await startGarden({ generation: 'v1.107', operationMs: 500 }),
    );
    this.standInToken = tokenIn(standIn.kubeconfig());
    const prices = { controlPlane: 0, machines: { 'SCS-2V:4:100': 0.5 } };

    this.portal = this.cleanups.add(
      await startPortal(
        {
          garden: { kubeconfig: await this.issueKubeconfig(0) },
          'stand-in': { kubeconfig: standIn.kubeconfig(), prices },
        },
        config,
      ),
    );
    const [, second] = kubeconfigNames;
    this.portal.writeKubeconfig(second, await this.issueKubeconfig(1));
    await this.portal.addReplica({
      cluster: { targets: { garden: { kubeconfig: `${second}.kubeconfig` } } },
    });

    for (const { url } of this.replicas) {
      const sessions = await Promise.all(
        users.map(async user => [user, await signIn(url, user, this.recorder)]),
      );
      this.at.push(Object.fromEntries(sessions));
    }
    await Promise.all([this.listen(0), this.listen(1)]);
  }

  get replicas(): Replica[] {
    return this.portal.replicas;
  }

  async restart(replica: number): Promise<void> {
    await this.replicas[replica].start();
    await this.listen(replica);
  }

  revokeTokens(): Promise<void> {
    return this.garden.revokeTokens('admin', [...this.tokens.keys()]);
  }

  /** On disk, under the running replicas. */
  async replaceTokens(): Promise<void> {
    for (const [replica, name] of kubeconfigNames.entries()) {
      this.portal.writeKubeconfig(name, await this.issueKubeconfig(replica));
    }
  }

  /** The replicas that have a watch open on the garden. */
  watchers(): number[] {
    return this.network.calls
      .filter(call => call.watching && call.status === 200)
      .map(call => this.tokens.get(call.token!)!);
  }

  /** The replica behind each call about the Shoot, oldest first. */
  callersAbout(shoot: string): number[] {
    return this.network.calls
      .filter(call => call.shoot === shoot)
      .map(call => this.tokens.get(call.token!)!);
  }

  private async issueKubeconfig(replica: number): Promise<string> {
    const text = await this.garden.kubeconfig('admin', this.network.url);
    this.tokens.set(tokenIn(text), replica);
    return text;
  }

  private async listen(replica: number): Promise<void> {
    for (const user of ['developer', 'platform-1'] as const) {
      await this.recorder.listen(
        this.replicas[replica].url,
        this.at[replica][user],
      );
    }
  }
}

export const site = new Site();

beforeAll(() => site.start(), 480_000);
afterAll(() => site.cleanups.run());
