import type { Outlook } from '@slipway/plugin-cluster-common';
import { cleanStartAction } from '@slipway/plugin-cluster-common/internal';
import type { Observation } from '../../provider';
import { cleanStartRefusal } from '../cleanStart';
import type { Site } from '../Site';
import { layoutFor } from '../spec';
import { revisionSchema } from './revision';

export function outlookOf(site: Site, observation: Observation): Outlook {
  const { phase } = observation.status;
  const { needsCleanStart } = revisionSchema.parse(observation.revision);
  const { name, baseDomain } = layoutFor(site, observation);
  if (phase === 'ready' || phase === 'updating') {
    const consoleUrl = `https://console-openshift-console.apps.${name}.${baseDomain}`;
    return { consoleUrl, upcoming: [], actions: [] };
  }
  const cleanStart = {
    id: cleanStartAction,
    title: 'Clean start',
    description:
      'Removes all that the install has made, and installs the same spec anew with new certificates.',
    allowed: needsCleanStart,
    ...(!needsCleanStart && { reason: cleanStartRefusal }),
  };
  return { upcoming: [], actions: [cleanStart] };
}
