import type { Operation } from './schemas/intent';

/** One idempotent piece of provisioning. Its id is its scaffolder action's id. */
export interface StepDeclaration {
  id: string;
  title: string;
  description: string;
}

/** What the backend, the actions and the pages must all know of a provider. */
export interface ProviderDeclaration {
  id: string;
  title: string;
  /** The steps of each operation that it supports, in order. */
  operations: Partial<Record<Operation, readonly StepDeclaration[]>>;
  /** Where clusters cannot be discovered: the file that an adoption takes, such as `cluster.rkestate`. */
  stateFile?: string;
  /** Where they can be neither discovered nor adopted: what only Slipway holds, and a release discards. */
  soleCopy?: string;
  /** Where versions are not Kubernetes's own: whose they are. Slipway then says nothing of their support. */
  distribution?: string;
}

/**
 * The name of the form that files an operation. Its parameters are named after
 * the intent's fields, so that any request can be opened in it again.
 */
export function formTemplateName(
  provider: string,
  operation: Operation,
): string {
  return `cluster-${provider}-${operation}`;
}

/** The name of the template that the backend launches for an approved request. */
export function runTemplateName(
  provider: string,
  operation: Operation,
): string {
  return `${formTemplateName(provider, operation)}-run`;
}

/**
 * What a step's action fails with when its task ends through no fault of the
 * run. The backend looks for it, and launches the run again.
 */
export const runInterruptedMessage =
  'This task lost touch with Slipway, which will carry on in a new one.';
