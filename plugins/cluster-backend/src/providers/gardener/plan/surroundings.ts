import { compact } from 'lodash';
import { isRefusal } from '../../../connectors/kubernetes';
import { type Profile, profileKinds } from '../profile/schema';
import type { Binding, Project } from '../Project';
import { profileReferenceOf, type ShootSpec } from '../shoot';

/** What the project holds that bears on one spec. What may not be read is absent. */
export interface Surroundings {
  namespace: string;
  projectName?: string;
  /** The one that the spec names. */
  profile?: Profile;
  /** All there are; read only if the spec names none of them. */
  otherProfiles?: Profile[];
  bindings: Partial<Record<Binding['kind'], Binding[]>>;
}

export async function readSurroundings(
  project: Project,
  spec: ShootSpec,
): Promise<Surroundings> {
  const [projectName, profiles, credentials, secrets] = await Promise.all([
    project.name(),
    readProfiles(project, spec),
    project.bindings('CredentialsBinding'),
    project.bindings('SecretBinding'),
  ]);
  return {
    namespace: project.namespace,
    projectName,
    ...profiles,
    bindings: { CredentialsBinding: credentials, SecretBinding: secrets },
  };
}

async function readProfiles(
  project: Project,
  spec: ShootSpec,
): Promise<Pick<Surroundings, 'profile' | 'otherProfiles'>> {
  const reference = profileReferenceOf(spec);
  const kind = profileKinds.find(each => each === reference?.kind);
  try {
    const profile =
      reference && kind && (await project.profile(kind, reference.name));
    if (profile) return { profile };
  } catch (failure) {
    if (isRefusal(failure, 403)) return {};
    throw failure;
  }
  const lists = await Promise.all(
    profileKinds.map(each => project.profiles(each)),
  );
  return { otherProfiles: compact(lists).flat() };
}
