import type { Finding } from '@slipway/plugin-cluster-common';
import { sortBy, uniqBy } from 'lodash';
import { GoogleApiError, isRefusal } from '../../../connectors/google';
import { error } from '../../shared/findings';

export const gcpAt = 'installConfig.platform.gcp';

/** Gathers what the checks find. One that Google refuses leaves the others to go on. */
export class Findings {
  readonly #all: Finding[] = [];

  add(...findings: Finding[]): void {
    this.#all.push(...findings);
  }

  /** Answers come in any order, and two checks may be refused in the same words. */
  inOrder(): Finding[] {
    return sortBy(
      uniqBy(this.#all, ({ path, message }) => `${path} ${message}`),
      ['path', 'message'],
    );
  }

  /** Resolves to nothing, having noted why, if Google refuses. */
  async ask<Answer>(call: Promise<Answer>): Promise<Answer | undefined> {
    try {
      return await call;
    } catch (failure) {
      if (!(failure instanceof GoogleApiError)) throw failure;
      const isOff = isRefusal(
        failure,
        'accessNotConfigured',
        'serviceDisabled',
      );
      const code = isOff ? 'api-disabled' : 'check-refused';
      this.add(error(code, gcpAt, failure.message));
      return undefined;
    }
  }

  async run(check: Promise<Finding[]>): Promise<void> {
    const found = (await this.ask(check)) ?? [];
    this.add(...found);
  }
}
