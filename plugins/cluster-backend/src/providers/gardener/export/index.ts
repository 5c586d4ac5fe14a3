import type { JsonObject } from '@backstage/types';
import type { ClusterExport } from '@slipway/plugin-cluster-common';
import { writeYaml } from '../../shared/yaml';
import { toManifest } from '../manifest';
import type { Project } from '../Project';
import { placeholderIn } from '../read/scalars';
import { terraformFiles } from './terraform';

export function writeShoot(
  { namespace }: Pick<Project, 'namespace'>,
  { name, spec }: { name: string; spec: JsonObject },
): ClusterExport {
  const yaml = writeYaml(toManifest(spec, { name, namespace }), {
    // These are a cluster's real values, and an import must not ask to have them filled in.
    needsTag: (text, path) => placeholderIn(text, path, false) !== undefined,
  });
  return {
    formats: [
      {
        id: 'yaml',
        title: 'YAML',
        files: [{ path: 'shoot.yaml', content: yaml }],
      },
      {
        id: 'terraform',
        title: 'Terraform',
        files: terraformFiles({ name, namespace }, yaml),
      },
    ],
  };
}
