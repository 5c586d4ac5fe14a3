import type { Outlook } from '@slipway/plugin-cluster-common';
import type { Observation } from '../../provider';
import { actionsFor } from '../plan/operations';
import type { Profile } from '../profile/schema';
import { classify, expiryOf } from '../profile/versions';
import type { Project } from '../Project';
import { readShootSpec, type ShootSpec } from '../shoot';
import { upcomingOf } from './upcoming';

export async function outlookOf(
  project: Project,
  observation: Observation,
  { dashboardUrl }: { dashboardUrl?: string },
): Promise<Outlook> {
  const { name, status } = observation;
  const spec = readShootSpec(observation.spec);
  const now = new Date();
  return {
    support: supportOf(spec, await project.profileOf(spec), now),
    upcoming: status.phase === 'deleting' ? [] : upcomingOf(spec, now),
    consoleUrl: dashboardUrl && pageOf(dashboardUrl, project.namespace, name),
    actions: actionsFor(observation),
  };
}

function supportOf(
  spec: ShootSpec,
  profile: Profile | undefined,
  now: Date,
): Outlook['support'] {
  const entry = profile?.kubernetes.versions.find(
    ({ version }) => version === spec.kubernetes?.version,
  );
  return (
    entry && { classification: classify(entry, now), endsAt: expiryOf(entry) }
  );
}

function pageOf(dashboardUrl: string, namespace: string, name: string): string {
  const path = ['namespace', namespace, 'shoots', name].map(encodeURIComponent);
  return new URL(path.join('/'), dashboardUrl.replace(/\/?$/, '/')).href;
}
