import {
  type Caller,
  disruptionSchema,
  type Finding,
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
import { clusterRow, subjectOfCluster } from '../inventory/clusterRow';
import type { Grants } from '../permissions/Grants';
import type { Policy } from '../policy/Policy';
import { emptyPlan } from '../providers/shared/emptyPlan';
import { error, warning } from '../providers/shared/findings';
import { remember } from '../providers/shared/remember';
import { namedTarget } from '../targets/namedTarget';
import type { Targets } from '../targets/Targets';
import { appraise } from './appraise';
import { digestOf } from './digest';
import type { Draft } from './Draft';
import { highest } from './highest';
import { checkOutline } from './outline';
import { planOwner } from './planOwner';
import { planRecords } from './planRecords';
import { planSubstance } from './planSubstance';
import { changesOfRecords } from './recordChanges';
import {
  checkNewName,
  checkNoOpenRequest,
  checkPermitted,
  checkStanding,
} from './standing';
import { withReadableBudgets } from './withReadableBudgets';

const noChange = error(
  'no-change',
  '',
  'This changes nothing, so there is nothing to request.',
);

const readOnly = warning(
  'target-read-only',
  'target',
  'This target is read-only: it gives plans, and takes no requests.',
);

function needsNewName({ operation, stateFile }: PlanRequest): boolean {
  return (
    operation === 'create' || (operation === 'adopt' && stateFile !== undefined)
  );
}

interface PlannerDeps {
  database: Database;
  targets: Targets;
  directory: Pick<Directory, 'groupExists' | 'membersOf' | 'dependentsOf'>;
  accountant: Pick<Accountant, 'assess' | 'forBatch'>;
  policy: Policy;
  timing: Timing;
}

/** Works out what an intent would do now. It changes nothing, here or outside. */
export class Planner {
  constructor(
    private readonly deps: PlannerDeps,
    private readonly batch?: object,
  ) {}

  /**
   * For many plans at one time. They read each group, each owner's usage and
   * what each target offers once between them, so it is not to be kept.
   */
  forBatch(): Planner {
    const { directory, accountant } = this.deps;
    return new Planner(
      {
        ...this.deps,
        directory: {
          groupExists: remember((group: string) =>
            directory.groupExists(group),
          ),
          membersOf: remember((group: string) => directory.membersOf(group)),
          dependentsOf: cluster => directory.dependentsOf(cluster),
        },
        accountant: accountant.forBatch(),
      },
      {},
    );
  }

  /** There are no grants where Slipway plans by itself, with nobody signed in. */
  async plan(
    request: PlanRequest,
    caller: Caller,
    grants?: Grants<'read' | 'request'>,
  ): Promise<Plan> {
    const { draft, obstacles } = await this.draft(request, caller, grants);
    const { intent, target, cluster, substance, records } = draft;
    const { declaration } = target.provider;
    const { findings: verdicts, ...appraisal } = await appraise(
      draft,
      this.deps,
    );
    const findings = [
      ...(await this.check(request, draft, obstacles)),
      ...verdicts,
    ];

    const plan: Omit<Plan, 'digest'> = {
      provider: declaration.id,
      place: target.connection.place,
      intent: { ...intent, ...substance.pinned, ...records.pinned },
      externalId: substance.externalId,
      owner: records.after.owner,
      environment: records.after.environment,
      findings: sortBy(findings, ({ severity }) =>
        findingSchema.shape.severity.options.indexOf(severity),
      ),
      facts: substance.facts,
      changes: draft.changes,
      disruption: draft.disruption,
      unmodelled: substance.unmodelled,
      resources: substance.resources,
      files: substance.files,
      steps: (declaration.operations[intent.operation] ?? []).map(
        ({ id, title }) => ({
          id,
          title,
          needed: !substance.skippedSteps?.includes(id),
        }),
      ),
      size: substance.size,
      dependents:
        cluster && intent.operation === 'delete' && !draft.obstructed
          ? await this.deps.directory.dependentsOf(cluster)
          : undefined,
      ...appraisal,
    };
    const whole = { digest: digestOf(plan), ...plan };
    return grants ? withReadableBudgets(whole, grants) : whole;
  }

  private async draft(
    request: PlanRequest,
    caller: Caller,
    grants?: Grants<'read' | 'request'>,
  ): Promise<{ draft: Draft; obstacles: Finding[] }> {
    const { database, targets, directory } = this.deps;
    const intent: Intent = omit(request, 'replaces', 'stateFile');
    const target = namedTarget(targets, intent.target);
    const creating = needsNewName(request);
    const cluster = creating
      ? undefined
      : await clusterRow(database.db, intent).first();
    if (cluster) {
      grants?.assert('read', subjectOfCluster(cluster));
    }
    const ownership = await planOwner(intent, caller, cluster, directory);

    const standing = creating ? [] : checkStanding(request, cluster, caller);
    const obstacles = [
      ...checkOutline(request, target.provider.declaration),
      ...(standing.length > 0 || !grants
        ? standing
        : checkPermitted(
            target,
            ownership.before ? [ownership.before] : caller.groups,
            grants,
          )),
    ];
    const obstructed = obstacles.length > 0;
    const substance = obstructed
      ? emptyPlan
      : await planSubstance(intent, target, cluster, {
          stateFile: request.stateFile,
          batch: this.batch,
        });
    const known = { intent, target, cluster, substance };
    const records = await planRecords({ ...known, ownership }, this.deps);
    const changes = [
      ...substance.changes,
      ...changesOfRecords(records.before, records.after, {
        exists: intent.operation !== 'create',
      }),
    ];
    const disruption = highest(
      disruptionSchema.options,
      changes.map(change => change.disruption),
    );
    return {
      draft: { ...known, caller, obstructed, records, changes, disruption },
      obstacles,
    };
  }

  private async check(
    request: PlanRequest,
    { target, substance, records, changes }: Draft,
    obstacles: Finding[],
  ): Promise<Finding[]> {
    const { db } = this.deps.database;
    const creating = needsNewName(request);
    const open = await checkNoOpenRequest(db, request);
    const naming =
      open.length === 0 && creating ? await checkNewName(db, request) : open;
    const findings = [
      ...obstacles,
      ...records.findings,
      // One reason against a new name is enough, and Slipway's own knows of requests too.
      ...substance.findings.filter(
        ({ path }) => !creating || path !== 'name' || naming.length === 0,
      ),
    ];
    return [
      ...findings,
      ...(changes.length === 0 && !hasErrors(findings) ? [noChange] : []),
      ...naming,
      ...(target.readOnly ? [readOnly] : []),
    ];
  }
}
