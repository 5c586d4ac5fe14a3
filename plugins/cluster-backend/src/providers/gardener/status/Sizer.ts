import type { Size } from '@slipway/plugin-cluster-common';
import { sizeOf } from '../describe';
import type { Profile } from '../profile/schema';
import type { Project } from '../Project';
import { profileReferenceOf, type ShootSpec, workersOf } from '../shoot';

/** How long a profile that lacked a machine type is taken to lack it still. */
const lackMs = 60_000;

/** Sizes the Shoots of one watch. Only a cloud profile knows a machine's CPUs. */
export class Sizer {
  readonly #profiles = new Map<string, Profile | undefined>();
  readonly #soughtAt = new Map<string, number>();

  constructor(private readonly project: Pick<Project, 'profileOf'>) {}

  /** Reads a profile again only for a machine type that it lacks, and at most once. */
  async sizesOf(specs: ShootSpec[]): Promise<Size[]> {
    const fresh = new Set<string>();
    const sizes: Size[] = [];
    for (const spec of specs) {
      const { kind, name } = profileReferenceOf(spec) ?? {};
      const key = `${kind}/${name}`;
      let size = sizeOf(spec, this.#profiles.get(key));
      if (!size.cpus && this.#claimLook(key, spec) && !fresh.has(key)) {
        this.#profiles.set(key, await this.project.profileOf(spec));
        fresh.add(key);
        size = sizeOf(spec, this.#profiles.get(key));
      }
      sizes.push(size);
    }
    return sizes;
  }

  /** Else each change of such a Shoot's status would wait for a call to the garden. */
  #claimLook(profileKey: string, spec: ShootSpec): boolean {
    const types = workersOf(spec).map(({ machine }) => machine?.type);
    const key = `${profileKey} ${types}`;
    const isDue = Date.now() - (this.#soughtAt.get(key) ?? 0) >= lackMs;
    if (isDue) this.#soughtAt.set(key, Date.now());
    return isDue;
  }
}
