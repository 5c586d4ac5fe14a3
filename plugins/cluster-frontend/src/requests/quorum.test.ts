import { hoursAgo } from '../__testUtils__/clusterFixtures';
import { progressOf } from './quorum';

const platform = { groups: ['platform'], votes: 2, people: ['a', 'b', 'c'] };
const security = { groups: ['security'], votes: 2, people: ['c', 'd'] };
const everyone = { groups: ['everyone'], votes: 3 };

it.each([
  {
    name: 'counts a vote, and leaves its voter out of those who still can',
    reviews: [platform],
    approvers: ['a'],
    progress: [{ given: 1, candidates: ['b', 'c'] }],
  },
  {
    name: 'counts a vote only for the reviews of its voter',
    reviews: [platform, security],
    approvers: ['d'],
    progress: [{ given: 0 }, { given: 1, candidates: ['c'] }],
  },
  {
    name: 'counts the vote of somebody who joined after the plan',
    reviews: [platform],
    approvers: ['new'],
    progress: [{ given: 1 }],
  },
  {
    name: 'never shows an unmet review as complete',
    reviews: [platform, security],
    approvers: ['c', 'd'],
    progress: [{ given: 1 }, { given: 1 }],
  },
  {
    name: 'does not guess for one of several reviews whose people are not listed',
    reviews: [platform, everyone],
    approvers: ['a'],
    progress: [{ given: 1 }, { given: undefined, candidates: undefined }],
  },
])('$name', ({ reviews, approvers, progress }) => {
  const actual = progressOf({
    reviews,
    unmetReviews: reviews,
    votes: approvers.map(voter => ({
      voter,
      decision: 'approve',
      at: hoursAgo(1),
    })),
  });
  expect(actual).toMatchObject(progress);
});
