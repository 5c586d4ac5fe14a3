import {
  type Finding,
  keepDriftAction,
  type Operation,
  type PlanRequest,
} from '@slipway/plugin-cluster-common';
import type { ProviderDeclaration } from '@slipway/plugin-cluster-common/internal';
import { error } from '../providers/shared/findings';

const optionalFields = [
  'owner',
  'environment',
  'expiresAt',
  'spec',
  'patch',
  'action',
  'stateFile',
] as const;
type Field = (typeof optionalFields)[number];

const records: Field[] = ['owner', 'environment', 'expiresAt'];

interface Outline {
  needs?: Field;
  takes: Field[];
}

const adoptionFromFile: Outline = {
  needs: 'stateFile',
  takes: [...records, 'spec'],
};

const outlines: Record<Operation, Outline> = {
  create: { needs: 'spec', takes: records },
  update: { takes: [...records, 'patch', 'action'] },
  operate: { needs: 'action', takes: [] },
  adopt: { takes: [...records, 'action'] },
  release: { takes: [] },
  delete: { takes: [] },
};

/** Whether the intent has the fields of its operation, and no others. */
export function checkOutline(
  intent: PlanRequest,
  { title, operations, stateFile }: ProviderDeclaration,
): Finding[] {
  const { operation } = intent;
  if (!operations[operation]) {
    return [
      error(
        'operation-unsupported',
        'operation',
        `${title} targets support only: ${Object.keys(operations).join(', ')}.`,
      ),
    ];
  }
  const { needs, takes } =
    operation === 'adopt' && stateFile ? adoptionFromFile : outlines[operation];
  const findings = optionalFields
    .filter(field => intent[field] && field !== needs && !takes.includes(field))
    .map(field =>
      error(
        'field-unused',
        field,
        `The operation "${operation}" does not take this field.`,
      ),
    );
  if (needs && !intent[needs]) {
    findings.push(
      error(
        'field-missing',
        needs,
        `The operation "${operation}" needs this field.`,
      ),
    );
  }
  if (
    operation === 'update' &&
    intent.action &&
    (intent.action !== keepDriftAction || intent.patch)
  ) {
    findings.push(
      error(
        'action-unknown',
        'action',
        `The only action of an update is "${keepDriftAction}", without a patch. Others belong to "operate".`,
      ),
    );
  }
  return findings;
}
