import type { Size } from '@slipway/plugin-cluster-common';
import { sizeOf } from '../describe';
import type { Profile } from '../profile/schema';
import type { Project } from '../Project';
import { profileReferenceOf, type ShootSpec } from '../shoot';

/** Sizes the Shoots of one watch. Only a cloud profile knows a machine's CPUs. */
export class Sizer {
  readonly #profiles = new Map<string, Profile | undefined>();

  constructor(private readonly project: Project) {}

  /** Reads a profile again only for a machine type that it lacks, and at most once. */
  async sizesOf(specs: ShootSpec[]): Promise<Size[]> {
    const fresh = new Set<string>();
    const sizes: Size[] = [];
    for (const spec of specs) {
      const { kind, name } = profileReferenceOf(spec) ?? {};
      const key = `${kind}/${name}`;
      if (!fresh.has(key) && !sizeOf(spec, this.#profiles.get(key)).cpus) {
        this.#profiles.set(key, await this.project.profileOf(spec));
        fresh.add(key);
      }
      sizes.push(sizeOf(spec, this.#profiles.get(key)));
    }
    return sizes;
  }
}
