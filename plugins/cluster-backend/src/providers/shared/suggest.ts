import leven from 'leven';
import { sortBy, uniq } from 'lodash';

const mostListed = 12;
const longestCompared = 100;

/** Names the nearest of the valid values and, if there are more, those too. */
export function suggest(
  given: string | undefined,
  values: readonly string[],
): string {
  const valid = uniq(values);
  if (valid.length === 0) return 'None is on offer.';
  if (valid.length === 1) return `Use ${valid[0]}.`;
  if (!given) return `Use one of: ${listOf(valid)}.`;

  const ranked = byLikeness(given, valid);
  const listed = valid.length > mostListed ? ranked : valid;
  return `The nearest is ${ranked[0]}. Valid values: ${listOf(listed)}.`;
}

export function listOf(values: readonly string[]): string {
  const more = values.length - mostListed;
  const shown = values.slice(0, mostListed).join(', ');
  return more > 0 ? `${shown} and ${more} more` : shown;
}

/** The most alike first. */
export function byLikeness(given: string, values: readonly string[]): string[] {
  const typed = given.slice(0, longestCompared).toLowerCase();
  return sortBy(values, value => leven(typed, value.toLowerCase()));
}
