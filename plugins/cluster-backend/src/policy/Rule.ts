import { toError } from '@backstage/errors';
import type { RuleConfig } from './ruleConfig';
import { findSlips } from './slips';
import { cel } from './variables';

function findMistakes(condition: string): string[] {
  const { error, type } = cel.check(condition);
  if (error) {
    return [error.message];
  }
  return type === 'bool' || type === 'dyn'
    ? findSlips(cel.parse(condition).ast)
    : [`The condition gives a ${type}, and has to give true or false.`];
}

/** One named rule, compiled. */
export class Rule {
  private readonly condition: (variables: object) => unknown;

  /** Throws if the condition cannot be compiled. */
  constructor(
    readonly name: string,
    readonly config: RuleConfig,
  ) {
    const mistakes = findMistakes(config.when);
    if (mistakes.length > 0) {
      throw new Error(
        `Invalid config at cluster.policy.${name}.when: ${mistakes.join(' ')}`,
      );
    }
    this.condition = cel.parse(config.when);
  }

  test(variables: object): boolean | { failure: string } {
    try {
      const result = this.condition(variables);
      return typeof result === 'boolean'
        ? result
        : { failure: 'It gave neither true nor false' };
    } catch (error) {
      // The lines after the first draw an arrow into the condition.
      return { failure: toError(error).message.split('\n')[0] };
    }
  }
}
