import type { ClusterRequest } from '@slipway/plugin-cluster-common';
import { createHash } from 'node:crypto';
import { eventually } from '../../harness/eventually';
import { site } from './site';

/** A run that has been got ready for a kill. */
interface Trap {
  /** Resolves once the run has come as far as the stage. */
  reached(): Promise<unknown>;
  /** Lets the run go on, after the kill. */
  release(): Promise<void>;
}

interface Stage {
  title: string;
  /** What the request can be at the kill. All lie inside its run. */
  states: string[];
  /** Called before the last vote. */
  lay(request: ClusterRequest): Trap;
}

function soonAfter(check: () => Promise<unknown>): Promise<unknown> {
  return eventually(check, 60_000, 2);
}

function whenStored(table: string, row: object): Promise<unknown> {
  return site.portal.database.query(db =>
    soonAfter(async () => expect(await db(table).where(row)).not.toEqual([])),
  );
}

/** Holds the run's write back, so that the run cannot end before the kill, however slow the test is. */
function beforeTheWrite(name: string, reached: Trap['reached']): Trap {
  const writing = site.network.holdNext('write', name);
  return { reached, release: async () => (await writing).letGo() };
}

export const stages = {
  planning: {
    title: 'the second plan began',
    states: ['approved', 'running'],
    lay({ name }) {
      const calls = site.callersAbout(name).length;
      return beforeTheWrite(name, () =>
        soonAfter(async () =>
          expect(site.callersAbout(name).length).toBeGreaterThan(calls),
        ),
      );
    },
  },
  launching: {
    title: 'the run began',
    states: ['running'],
    lay: ({ id, name }) =>
      beforeTheWrite(name, () =>
        whenStored('requests', { id, state: 'running' }),
      ),
  },
  stepping: {
    title: 'the first step began',
    states: ['running'],
    lay: ({ id, name }) =>
      beforeTheWrite(name, () => whenStored('steps', { request_id: id })),
  },
  writing: {
    title: "the write left, to arrive just ahead of the successor's",
    states: ['running'],
    lay({ name }) {
      const first = site.network.holdNext('write', name);
      return {
        reached: () => first,
        async release() {
          const second = await site.network.holdNext('write', name);
          (await first).letGo();
          await eventually(() => site.garden.shoots.get(name));
          second.letGo();
        },
      };
    },
  },
  written: {
    title: 'the write took effect, with its answer lost',
    states: ['running'],
    lay({ name }) {
      const lost = site.network.loseNextAnswer(name);
      return { reached: () => lost, release: async () => {} };
    },
  },
  converging: {
    title: 'the wait for the cluster began',
    states: ['converging'],
    lay({ id }) {
      const resume = site.garden.pauseController();
      return {
        reached: () => whenStored('requests', { id, state: 'converging' }),
        release: async () => (await resume)(),
      };
    },
  },
} satisfies Record<string, Stage>;

export interface Moment {
  stage: Stage;
  delayMs: number;
  /** Where the last vote goes. */
  replica: number;
  /** When the last votes on the other requests are sent. */
  othersMs: number[];
}

/** Ten, among which every stage occurs. */
export function drawMoments(seed: number): Moment[] {
  const all: Stage[] = Object.values(stages);
  return Array.from({ length: 10 }, (_, round) => {
    const bytes = createHash('sha256').update(`${seed} ${round}`).digest();
    const draw = (place: number, choices: number): number =>
      bytes.readUInt32BE(4 * place) % choices;
    return {
      stage: all[round] ?? all[draw(0, all.length)],
      delayMs: draw(1, 100),
      replica: draw(2, 2),
      othersMs: [draw(3, 600), draw(4, 600)],
    };
  });
}
