import type {
  Finding,
  MatchedRule,
  PolicyDecision,
  Review,
} from '@slipway/plugin-cluster-common';
import { environmentSchema } from '@slipway/plugin-cluster-common';
import { difference, uniqWith, isEqual } from 'lodash';
import type { Settings } from '../config/readSettings';
import { highest } from '../planning/highest';
import { error, warning } from '../providers/shared/findings';
import { versionOf } from './policyRecord';
import { Rule } from './Rule';
import { type Case, variablesOf } from './variables';

export interface Question {
  /** Each way to look at the request. It has to satisfy all of them. */
  cases: Case[];
  neverAutomatic: string[];
  /** The group that a hand-over would give the cluster to. */
  receiver?: string;
  /** People approved it in an earlier request, so only a denial stops it. */
  covered: boolean;
}

export interface Ruling {
  decision: PolicyDecision;
  reviews: Review[];
  findings: Finding[];
}

/** Whether whoever meets the one has met the other. */
function implies(one: Review, other: Review): boolean {
  return (
    one.votes >= other.votes &&
    difference(one.groups, other.groups).length === 0
  );
}

export function withoutImplied(reviews: Review[]): Review[] {
  const distinct = uniqWith(reviews, (a, b) => implies(a, b) && implies(b, a));
  return distinct.filter(
    review =>
      !distinct.some(other => other !== review && implies(other, review)),
  );
}

function findingsOf({ name, effect, message }: MatchedRule): Finding[] {
  const said = message ? `: ${message}` : '.';
  if (effect === 'deny') {
    return [
      error('policy-denied', '', `The rule "${name}" denies this${said}`),
    ];
  }
  return effect === 'warn'
    ? [warning('policy-warning', '', `The rule "${name}" warns of this${said}`)]
    : [];
}

/** Says who must approve a request. Pure. */
export class Policy {
  private readonly rules: Rule[];
  private readonly approvers: string[];
  private readonly version: string;

  /** Throws if a rule cannot be compiled. */
  constructor(settings: Settings) {
    this.rules = Object.entries(settings.policy).map(
      ([name, config]) => new Rule(name, config),
    );
    this.approvers = settings.approvers;
    this.version = versionOf(settings);
  }

  decide({ cases, neverAutomatic, receiver, covered }: Question): Ruling {
    const answers = cases.map(one =>
      this.ask(one, neverAutomatic.length === 0),
    );
    const rules = uniqWith(
      answers.flatMap(answer => answer.rules),
      isEqual,
    ).flatMap(rule => (covered ? this.againstCovered(rule) : [rule]));
    const denied = rules.some(({ effect }) => effect === 'deny');
    const reviews =
      denied || covered
        ? []
        : withoutImplied([
            ...answers.flatMap(answer => answer.reviews),
            ...(receiver ? [{ groups: [receiver], votes: 1 }] : []),
          ]);
    const undenied = reviews.length > 0 ? 'review' : 'automatic';
    return {
      decision: {
        outcome: denied ? 'denied' : undenied,
        environment: highest(
          environmentSchema.options,
          cases.map(({ environment }) => environment),
        ),
        rules,
        neverAutomatic,
        version: this.version,
      },
      reviews,
      findings: rules.flatMap(findingsOf),
    };
  }

  /** There is nobody to review it, so a denial that fails holds it up too. */
  private againstCovered(rule: MatchedRule): MatchedRule[] {
    const { config } = this.rules.find(({ name }) => name === rule.name)!;
    if (config.effect !== 'deny') {
      return [];
    }
    return rule.effect === 'failed'
      ? [
          {
            ...rule,
            effect: 'deny',
            message: `It could not be evaluated. ${rule.message}`,
          },
        ]
      : [rule];
  }

  private ask(
    one: Case,
    mayBeAutomatic: boolean,
  ): { rules: MatchedRule[]; reviews: Review[] } {
    const variables = variablesOf(one);
    const oneVote = { groups: this.approvers, votes: 1 };
    const rules: MatchedRule[] = [];
    const reviews: Review[] = [];
    for (const rule of this.rules) {
      const { name, config } = rule;
      const result = rule.test(variables);
      if (result === false) {
        continue;
      }
      rules.push(
        result === true
          ? { name, effect: config.effect, message: config.message }
          : { name, effect: 'failed', message: `${result.failure}.` },
      );
      // A review rule that fails might have matched, so its review is asked for.
      if (config.effect === 'review') {
        const { groups = this.approvers, votes } = config;
        reviews.push({ groups, votes, rule: name });
      }
      if (result !== true) {
        reviews.push({ ...oneVote, rule: name });
      }
    }
    const approved =
      mayBeAutomatic && rules.some(({ effect }) => effect === 'approve');
    return {
      rules,
      reviews: reviews.length > 0 || approved ? reviews : [oneVote],
    };
  }
}
