import {
  type Finding,
  type Intent,
  keepDriftAction,
  type Operation,
  type ProviderDeclaration,
} from '@slipway/plugin-cluster-common';
import { error } from '../providers/shared/findings';

const optionalFields = [
  'owner',
  'environment',
  'expiresAt',
  'spec',
  'patch',
  'action',
] as const;
type Field = (typeof optionalFields)[number];

const records: Field[] = ['owner', 'environment', 'expiresAt'];

const outlines: Record<Operation, { needs?: Field; takes: Field[] }> = {
  create: { needs: 'spec', takes: records },
  update: { takes: [...records, 'patch', 'action'] },
  operate: { needs: 'action', takes: [] },
  adopt: { takes: [...records, 'action'] },
  release: { takes: [] },
  delete: { takes: [] },
};

/** Whether the intent has the fields of its operation, and no others. */
export function checkOutline(
  intent: Intent,
  { title, operations }: ProviderDeclaration,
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
  const { needs, takes } = outlines[operation];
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
