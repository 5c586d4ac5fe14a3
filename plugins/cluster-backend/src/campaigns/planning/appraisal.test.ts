import type { Cost, Plan, Review } from '@slipway/plugin-cluster-common';
import fc from 'fast-check';
import { unmetReviews } from '../../requests/reviews';
import type { StoredVote } from '../../requests/voteStore';
import { emptyAppraisal, withPlan } from './appraisal';

const unknown: Cost = { known: false, reason: 'No price for m1.' };

const appraise = (plans: { reviews?: Review[]; cost?: Cost }[]) =>
  plans
    .map(plan => ({
      disruption: 'none' as const,
      policy: {
        environment: 'development',
        rules: [] as unknown[],
      } as Plan['policy'],
      reviews: [],
      cost: unknown,
      ...plan,
    }))
    .reduce(withPlan, emptyAppraisal);

it('is met by exactly the votes that meet every plan', () => {
  const groups = fc.subarray(['a', 'b', 'c'], { minLength: 1 });
  const review = fc.record({ groups, votes: fc.integer({ min: 1, max: 3 }) });
  const plan = fc.record({ reviews: fc.array(review, { maxLength: 2 }) });
  fc.assert(
    fc.property(
      fc.array(plan, { maxLength: 5 }),
      fc.array(groups, { maxLength: 6 }),
      (plans, voters) => {
        const votes = voters.map(
          own => ({ decision: 'approve', groups: own }) as StoredVote,
        );
        const isMet = ({ reviews }: { reviews: Review[] }) =>
          unmetReviews(reviews, votes).length === 0;
        expect(isMet(appraise(plans))).toBe(plans.every(isMet));
      },
    ),
    { seed: 8, numRuns: 500 },
  );
});

it('sums what is known of the costs, and nothing else', () => {
  const range = { min: 0.1, max: 0.2 };
  const cost: Cost = { known: true, currency: 'EUR', monthly: range };
  const moved = { cost: { ...cost, change: range } };
  const sum = { min: 0.3, max: 0.6 };

  expect(appraise([moved, moved, moved]).cost).toEqual({
    ...cost,
    monthly: sum,
    change: sum,
  });
  expect(appraise([moved, { cost }, moved]).cost).toEqual({
    ...cost,
    monthly: sum,
  });
  expect(appraise([moved, {}, moved]).cost).toMatchObject({ known: false });
});
