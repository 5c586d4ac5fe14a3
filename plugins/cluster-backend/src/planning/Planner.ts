import {
  type Caller,
  disruptionSchema,
  findingSchema,
  hasErrors,
  type Intent,
  type Plan,
  type PlanRequest,
} from '@slipway/plugin-cluster-common';
import { omit, sortBy } from 'lodash';
import type { Timing } from '../config/readSettings';
import type { Accountant } from '../costs/Accountant';
import type { Database } from '../database/Database';
import type { Directory } from '../identity/Directory';
import { clusterRow } from '../inventory/clusterRow';
import { emptyPlan } from '../providers/shared/emptyPlan';
import { error, warning } from '../providers/shared/findings';
import { namedTarget } from '../targets/namedTarget';
import type { Targets } from '../targets/Targets';
import { digestOf } from './digest';
import { highest } from './highest';
import { checkOutline } from './outline';
import { planRecords } from './planRecords';
import { planSubstance } from './planSubstance';
import { changesOfRecords } from './recordChanges';
import { checkNewName, checkNoOpenRequest, checkStanding } from './standing';

/** Works out what an intent would do now. It changes nothing, here or outside. */
export class Planner {
  constructor(
    private readonly deps: {
      database: Database;
      targets: Targets;
      directory: Directory;
      accountant: Accountant;
      approvers: string[];
      timing: Timing;
    },
  ) {}

  async plan(request: PlanRequest, caller: Caller): Promise<Plan> {
    const {
      database: { db },
      targets,
      directory,
      approvers,
    } = this.deps;
    const intent: Intent = omit(request, 'replaces');
    const { operation } = intent;
    const target = namedTarget(targets, intent.target);
    const { declaration } = target.provider;
    const cluster =
      operation === 'create' ? undefined : await clusterRow(db, intent).first();

    const obstacles = [
      ...checkOutline(intent, declaration),
      ...(operation === 'create'
        ? []
        : checkStanding(request, cluster, caller)),
    ];
    const substance =
      obstacles.length === 0
        ? await planSubstance(intent, target, cluster)
        : emptyPlan;
    const records = await planRecords(
      { intent, caller, substance, cluster },
      this.deps,
    );
    const changes = [
      ...substance.changes,
      ...changesOfRecords(records.before, records.after),
    ];
    const { owner, environment } = records.after;

    const open = await checkNoOpenRequest(db, request);
    const naming =
      open.length === 0 && operation === 'create'
        ? await checkNewName(db, request)
        : open;
    const findings = [
      ...obstacles,
      ...records.findings,
      // One reason against a new name is enough, and Slipway's own knows of requests too.
      ...substance.findings.filter(
        ({ path }) =>
          operation !== 'create' || path !== 'name' || naming.length === 0,
      ),
    ];
    if (changes.length === 0 && !hasErrors(findings)) {
      findings.push(
        error(
          'no-change',
          '',
          'This changes nothing, so there is nothing to request.',
        ),
      );
    }
    findings.push(...naming);
    if (target.readOnly) {
      findings.push(
        warning(
          'target-read-only',
          'target',
          'This target is read-only: it gives plans, and takes no requests.',
        ),
      );
    }

    const { cost, budgets } = await this.deps.accountant.assess({
      intent,
      target,
      cluster,
      owner,
      spec: substance.spec,
      size: substance.size,
    });
    const handedTo = records.before.owner === owner || !owner ? [] : [owner];
    const plan: Omit<Plan, 'digest'> = {
      provider: declaration.id,
      place: target.connection.place,
      intent: { ...intent, ...substance.pinned, ...records.pinned },
      externalId: substance.externalId,
      owner,
      environment,
      findings: sortBy(findings, ({ severity }) =>
        findingSchema.shape.severity.options.indexOf(severity),
      ),
      facts: substance.facts,
      changes,
      disruption: highest(
        disruptionSchema.options,
        changes.map(change => change.disruption),
      ),
      unmodelled: substance.unmodelled,
      files: substance.files,
      steps: (declaration.operations[operation] ?? []).map(({ id, title }) => ({
        id,
        title,
        needed: !substance.skippedSteps?.includes(id),
      })),
      size: substance.size,
      dependents:
        cluster && operation === 'delete'
          ? await directory.dependentsOf(cluster)
          : undefined,
      cost,
      budgets,
      policy: { outcome: 'review', rules: [], neverAutomatic: [], version: '' },
      reviews: [approvers, handedTo]
        .filter(groups => groups.length > 0)
        .map(groups => ({ groups, votes: 1 })),
    };
    return { digest: digestOf(plan), ...plan };
  }
}
