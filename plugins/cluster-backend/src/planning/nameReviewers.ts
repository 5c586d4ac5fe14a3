import type { Finding, Review } from '@slipway/plugin-cluster-common';
import { union, without } from 'lodash';
import type { Directory } from '../identity/Directory';
import { warning } from '../providers/shared/findings';

const namedAtMost = 20;

function tooFew({ groups, votes }: Review, people: number): Finding {
  return warning(
    'review-unmeetable',
    '',
    `This needs ${votes} ${votes === 1 ? 'vote' : 'votes'} from ${groups.join(' or ')}, where the catalog has ${people} ${people === 1 ? 'person' : 'people'} who could vote. A requester cannot vote, so let somebody outside that group ask.`,
  );
}

/** Says who can approve, and warns if there are too few of them. */
export async function nameReviewers(
  reviews: Review[],
  requester: string,
  directory: Pick<Directory, 'membersOf'>,
): Promise<{ reviews: Review[]; findings: Finding[] }> {
  const staffed = await Promise.all(
    reviews.map(async review => {
      const members = await Promise.all(
        review.groups.map(group => directory.membersOf(group)),
      );
      return { review, people: without(union(...members), requester).sort() };
    }),
  );
  return {
    reviews: staffed.map(({ review, people }) =>
      people.length > namedAtMost ? review : { ...review, people },
    ),
    findings: staffed
      .filter(({ review, people }) => people.length < review.votes)
      .map(({ review, people }) => tooFew(review, people.length)),
  };
}
