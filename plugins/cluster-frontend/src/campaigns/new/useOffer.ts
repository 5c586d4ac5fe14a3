import type { ClusterFilter } from '@slipway/plugin-cluster-common';
import { gardenerOptionsSchema } from '@slipway/plugin-cluster-common/internal';
import union from 'lodash/union';
import uniq from 'lodash/uniq';
import { z } from 'zod';
import { useClusters } from '../../api/queries';
import { useTargetOptions } from '../../form/useTargetOptions';

// Each provider has its own options. These are the two ways in which they list versions.
const offerSchema = z.object({
  versions: z.array(z.string()).default([]),
  profiles: gardenerOptionsSchema.shape.profiles.default([]),
});

interface Offer {
  target: string | undefined;
  minors: string[];
  /** The versions of each. */
  images: Map<string, string[]>;
}

/** What the target of one matching cluster offers. Empty if it does not answer. */
export function useOffer(filter: ClusterFilter): Offer {
  const sample = useClusters({ ...filter, managed: true, limit: 1 }).data;
  const target = filter.target ?? sample?.items[0]?.target;
  const { versions = [], profiles = [] } =
    useTargetOptions(target, offerSchema).data ?? {};

  const releases = profiles.flatMap(profile =>
    profile.versions.map(({ version }) => version),
  );
  const images = new Map<string, string[]>();
  for (const image of profiles.flatMap(profile => profile.images)) {
    const offered = image.versions.map(({ version }) => version);
    images.set(image.name, union(images.get(image.name), offered));
  }
  return {
    target,
    minors: uniq(
      [...versions, ...releases].flatMap(
        version => version.match(/\d+\.\d+/) ?? [],
      ),
    ),
    images,
  };
}
