import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  type Entity,
} from '@backstage/catalog-model';
import type { Config } from '@backstage/config';
import type {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { readdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parse } from 'yaml';
import { readTargets } from './readTargets';

interface Template {
  provider: string;
  entity: Entity;
}

async function readTemplates(folder: string): Promise<Template[]> {
  const entries = await readdir(folder, {
    recursive: true,
    withFileTypes: true,
  });
  const files = entries.filter(({ name }) => name.endsWith('.yaml'));
  return Promise.all(
    files.map(async ({ parentPath, name }) => {
      const file = join(parentPath, name);
      const entity: Entity = parse(await readFile(file, 'utf8'));
      entity.metadata.annotations = {
        ...entity.metadata.annotations,
        [ANNOTATION_LOCATION]: `file:${file}`,
        [ANNOTATION_ORIGIN_LOCATION]: `file:${file}`,
      };
      return { provider: basename(parentPath), entity };
    }),
  );
}

/** Registers the packaged templates of each provider that has a target, so that a site copies none. */
export class TemplateEntityProvider implements EntityProvider {
  /** The folder has a `<provider>/<name>.yaml` for each. */
  static async fromConfig(
    config: Config,
    folder: string,
  ): Promise<TemplateEntityProvider> {
    const templates = await readTemplates(folder);
    const names = templates.map(({ entity }) => entity.metadata.name);
    const key = 'cluster.templates.replaced';
    const replaced = (config.getOptionalStringArray(key) ?? []).map(name =>
      name.trim().toLowerCase(),
    );
    const stranger = replaced.find(name => !names.includes(name));
    if (stranger !== undefined) {
      throw new Error(
        `Invalid config at ${key}: Slipway has no template "${stranger}". Give a bare name, such as cluster-gardener-create.`,
      );
    }

    const providers = readTargets(config).map(({ provider }) => provider);
    return new TemplateEntityProvider(
      templates
        .filter(({ provider }) => providers.includes(provider))
        .map(({ entity }) => entity)
        .filter(({ metadata }) => !replaced.includes(metadata.name)),
    );
  }

  private constructor(private readonly templates: Entity[]) {}

  getProviderName(): string {
    return 'cluster-templates';
  }

  connect(connection: EntityProviderConnection): Promise<void> {
    const locationKey = this.getProviderName();
    return connection.applyMutation({
      type: 'full',
      entities: this.templates.map(entity => ({ entity, locationKey })),
    });
  }
}
