import type { Finding } from '@slipway/plugin-cluster-common';
import type { ResolvedOpenShiftSpec } from '@slipway/plugin-cluster-common/internal';
import ipaddr from 'ipaddr.js';
import { error, warning } from '../../shared/findings';
import { whyNoRange } from './networks';

const doors = [
  { key: 'api', title: 'the API', isNeeded: true },
  { key: 'ingress', title: 'the applications', isNeeded: true },
  { key: 'ssh', title: 'SSH on the bootstrap machine', isNeeded: false },
] as const;

/** A range this wide is most of the internet, however it is written. */
const widestQuietPrefix = 8;

export function checkSourceRanges({
  sourceRanges,
  publish,
}: ResolvedOpenShiftSpec): Finding[] {
  const everyone =
    publish === 'External' ? 'the internet' : 'whatever can route to the VPC';
  return doors.flatMap(({ key, title, isNeeded }) => {
    const path = `sourceRanges.${key}`;
    if (isNeeded && sourceRanges[key].length === 0) {
      const message = `Say which address ranges may reach ${title}. For everyone, write 0.0.0.0/0.`;
      return [error('field-missing', path, message)];
    }
    return sourceRanges[key].flatMap((cidr, index) => {
      const cause = whyNoRange(cidr);
      if (cause) return [error('range-invalid', `${path}[${index}]`, cause)];
      const message = `${cidr} opens ${title} to ${everyone}.`;
      return ipaddr.parseCIDR(cidr)[1] < widestQuietPrefix
        ? [warning('open-to-all', `${path}[${index}]`, message)]
        : [];
    });
  });
}
