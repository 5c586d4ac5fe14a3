import {
  type Caller,
  disruptionSchema,
  environmentSchema,
  type Finding,
  findingSchema,
  type Intent,
  type Plan,
} from '@slipway/plugin-cluster-common';
import { maxBy, sortBy } from 'lodash';
import type { Database } from '../database/Database';
import type { Directory } from '../identity/Directory';
import { isNameTaken } from '../inventory/claims';
import { formatClusterRef } from '../inventory/clusterRow';
import type { ProviderPlan } from '../providers/provider';
import { error, findingsFromZod, warning } from '../providers/shared/findings';
import { dnsLabelSchema } from '../providers/shared/names';
import { namedTarget } from '../targets/namedTarget';
import type { ConnectedTarget, Targets } from '../targets/Targets';
import { chooseOwner } from './chooseOwner';
import { digestOf } from './digest';
import { findOpenRequestId } from './requestStore';

const emptyPlan: ProviderPlan = {
  pinned: {},
  findings: [],
  facts: [],
  changes: [],
  unmodelled: [],
  files: [],
};

export function openRequestFinding(id: string): Finding {
  return error(
    'request-open',
    'name',
    `Request ${id} for this cluster is still open. Wait for it, or cancel it.`,
  );
}

/** What keeps the provider from being asked at all. */
function checkOutline(intent: Intent, target: ConnectedTarget): Finding[] {
  const { title, operations } = target.provider.declaration;
  if (!operations[intent.operation]) {
    return [
      error(
        'operation-unsupported',
        'operation',
        `${title} targets support only: ${Object.keys(operations).join(', ')}.`,
      ),
    ];
  }
  return [
    ...(intent.spec
      ? []
      : [error('field-missing', 'spec', 'A new cluster needs a spec.')]),
    ...(['patch', 'action', 'expiresAt'] as const)
      .filter(field => intent[field])
      .map(field =>
        error('field-unused', field, 'A create does not take this field.'),
      ),
  ];
}

function checkName(name: string): Finding[] {
  const result = dnsLabelSchema.safeParse(name);
  return result.success ? [] : findingsFromZod(result.error, ['name']);
}

function highest<Value>(order: readonly Value[], values: Value[]): Value {
  return maxBy([order[0], ...values], value => order.indexOf(value))!;
}

/** Works out what an intent would do now. It changes nothing, here or outside. */
export class Planner {
  constructor(
    private readonly deps: {
      database: Database;
      targets: Targets;
      directory: Directory;
      approvers: string[];
    },
  ) {}

  /** `requestId` names the request that is being planned again, which is not in its own way. */
  async plan(
    intent: Intent,
    caller: Caller,
    requestId?: string,
  ): Promise<Plan> {
    const { targets, directory, approvers } = this.deps;
    const target = namedTarget(targets, intent.target);
    const { declaration } = target.provider;
    const { owner, findings: ownerFindings } = await chooseOwner(
      intent.owner,
      caller,
      directory,
    );

    const outlineFindings = checkOutline(intent, target);
    const planned =
      outlineFindings.length === 0
        ? await target.connection.plan({ intent })
        : emptyPlan;
    const nameFindings = [
      ...checkName(intent.name),
      ...(await this.checkNameIsFree(intent, requestId)),
    ];
    const findings = [
      ...outlineFindings,
      ...ownerFindings,
      ...nameFindings,
      // One reason against a name is enough, and Slipway's own knows of requests too.
      ...planned.findings.filter(
        finding => finding.path !== 'name' || nameFindings.length === 0,
      ),
      ...(target.readOnly
        ? [
            warning(
              'target-read-only',
              'target',
              'This target is read-only: it gives plans, and takes no requests.',
            ),
          ]
        : []),
    ];

    const environment = highest(environmentSchema.options, [
      intent.environment ?? 'development',
      planned.environment ?? 'development',
    ]);
    const plan: Omit<Plan, 'digest'> = {
      provider: declaration.id,
      intent: { ...intent, ...planned.pinned, owner, environment },
      owner,
      environment,
      findings: sortBy(findings, finding =>
        findingSchema.shape.severity.options.indexOf(finding.severity),
      ),
      facts: planned.facts,
      changes: planned.changes,
      disruption: highest(
        disruptionSchema.options,
        planned.changes.map(change => change.disruption),
      ),
      unmodelled: planned.unmodelled,
      files: planned.files,
      steps: (declaration.operations[intent.operation] ?? []).map(
        ({ id, title }) => ({
          id,
          title,
          needed: !planned.skippedSteps?.includes(id),
        }),
      ),
      size: planned.size,
      reviews: [{ groups: approvers, votes: 1 }],
    };
    return { digest: digestOf(plan), ...plan };
  }

  private async checkNameIsFree(
    intent: Intent,
    requestId?: string,
  ): Promise<Finding[]> {
    const { db } = this.deps.database;
    const openId = await findOpenRequestId(db, intent);
    if (openId && openId !== requestId) {
      return [openRequestFinding(openId)];
    }
    return (await isNameTaken(db, intent))
      ? [
          error(
            'cluster-exists',
            'name',
            `The cluster ${formatClusterRef(intent)} exists. Choose another name.`,
          ),
        ]
      : [];
  }
}
