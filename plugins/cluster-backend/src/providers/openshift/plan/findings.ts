import { type Finding, hasErrors } from '@slipway/plugin-cluster-common';

/** What Google says of a field that the rules have refused is only an echo. */
export function joinFindings(ruled: Finding[], live: Finding[]): Finding[] {
  const isRefused = ({ path }: Finding): boolean =>
    hasErrors(ruled.filter(each => each.path === path));
  return [...ruled, ...live.filter(each => !isRefused(each))];
}
