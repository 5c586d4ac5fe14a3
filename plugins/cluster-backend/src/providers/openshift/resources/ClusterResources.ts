import { ConflictError } from '@backstage/errors';
import { pathOfLink, type GoogleCloud } from '../../../connectors/google';
import type { StepContext } from '../../provider';
import type { Run, Supplies } from './kinds';
import { machinesOf, type Layout } from './layout';
import { ledgerKinds } from './ledger';
import { listMachines, roleIn, type LiveMachine } from './machines';
import { ensureNat } from './nat';
import { foundAt, isIn, lastPartOf, refOf, type Row, type Stage } from './rows';
import { rowsOf } from './table';
import { tearDown } from './tearDown';
import { inParallel, makeRows, Removal } from './waves';

/** The cluster's name, cut to 21 characters, and five random ones. */
const infraIdPattern = /^[a-z][a-z0-9-]{0,20}-[a-z0-9]{5}$/;

/** What steps do to a cluster's resources. All of it is safe to repeat, from any point. */
export class ClusterResources {
  readonly #run: Run;

  constructor(google: GoogleCloud, step: StepContext, layout: Layout) {
    if (!infraIdPattern.test(layout.infraId)) {
      throw new Error(`"${layout.infraId}" is not an infrastructure id.`);
    }
    this.#run = { google: google.until(step.signal), step, layout };
  }

  /** After the stages before it. To add workers, make `workers` again, then `routeToWorkers`. */
  async make(stage: Stage, supplies: Supplies): Promise<void> {
    // Until it has firewall rules, a cluster has no claim on a neighbour's NAT, which may have gone since.
    if (stage === 'nat' || stage === 'bootstrap') {
      await ensureNat(this.#run, supplies);
    }
    await makeRows(this.#run, this.#rowsAt(stage), supplies);
  }

  /** Of `ingress`, only the members: a scaling's plan lists no firewall rule or record. */
  async routeToWorkers(supplies: Supplies): Promise<void> {
    const rows = this.#rowsAt('ingress').filter(row => row.kind === 'members');
    await makeRows(this.#run, rows, supplies);
  }

  async removeBootstrap(): Promise<void> {
    await this.#remove(removal => removal.remove(this.#rowsAt('bootstrap')));
  }

  machines(): Promise<LiveMachine[]> {
    return listMachines(this.#run, this.#run.step.clusterId);
  }

  /** Those beyond the layout's number. */
  async surplusWorkers(): Promise<LiveMachine[]> {
    return (await this.machines()).filter(({ name }) => this.#isSurplus(name));
  }

  /** Takes them out of the ingress load balancers, then deletes them. Drain them first. */
  async removeSurplusWorkers(): Promise<void> {
    const { compute } = this.#run.google;
    const workers = (await this.surplusWorkers()).map(({ path }) =>
      foundAt(path),
    );
    const holders = this.#rowsAt('ingress').filter(
      isIn('targetPools', 'instanceGroups'),
    );
    // By their members, since a pool goes on naming a worker that somebody else has deleted.
    const places = await inParallel(holders, async (holder): Promise<Row> => {
      const instances = (await compute.members(refOf(holder.path)))
        .filter(link => this.#isSurplus(lastPartOf(link)))
        .map(link => foundAt(pathOfLink(link)));
      const { project, name } = holder;
      const place = { project, name, holder, instances, needs: workers };
      return { kind: 'members', stage: 'found', ...place };
    });
    await this.#remove(removal => removal.remove([...workers, ...places]));
  }

  /**
   * Removes all of the cluster from both projects, and empties the ledger of it.
   * Resolves to what stays on purpose, and throws with the list of what could not be removed.
   */
  async tearDown(): Promise<string[]> {
    const { step } = this.#run;
    const kept = await this.#remove(removal => tearDown(this.#run, removal));
    const kinds = Object.values(ledgerKinds);
    for (const entry of await step.readLedger()) {
      if (kinds.includes(entry.kind)) await step.forget(entry);
    }
    return kept;
  }

  #isSurplus(name: string): boolean {
    const { layout } = this.#run;
    return (
      roleIn(name, layout.infraId) === 'worker' &&
      !machinesOf(layout, 'worker').some(worker => worker.name === name)
    );
  }

  #rowsAt(stage: Stage): Row[] {
    return rowsOf(this.#run.layout, []).filter(row => row.stage === stage);
  }

  async #remove(work: (removal: Removal) => Promise<void>): Promise<string[]> {
    const removal = new Removal(this.#run);
    await work(removal);
    const { kept, stuck } = removal;
    if (stuck.length === 0) return kept;
    throw new ConflictError(
      ['These could not be removed. Free them, then retry.', ...stuck].join(
        '\n',
      ),
    );
  }
}
