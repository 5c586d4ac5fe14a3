import { difference } from 'lodash';
import type { GoogleCloud } from '../../../connectors/google';
import type { Site } from '../Site';

/** The installer refuses to start without them. */
const serviceApis = [
  'cloudresourcemanager',
  'compute',
  'dns',
  'iam',
  'iamcredentials',
  'serviceusage',
];
const hostApis = ['cloudresourcemanager', 'compute', 'dns'];

interface DisabledApis {
  project: string;
  /** Such as `dns.googleapis.com`. */
  apis: string[];
}

/** Those that an install needs, for each project that lacks any. */
export async function disabledApis(
  { serviceProject, hostProject }: Site,
  google: GoogleCloud,
): Promise<DisabledApis[]> {
  const needs = { [hostProject]: hostApis, [serviceProject]: serviceApis };
  const all = await Promise.all(
    Object.entries(needs).map(async ([project, names]) => ({
      project,
      apis: difference(
        names.map(name => `${name}.googleapis.com`),
        await google.projects.enabledApis(project),
      ),
    })),
  );
  return all.filter(({ apis }) => apis.length > 0);
}
