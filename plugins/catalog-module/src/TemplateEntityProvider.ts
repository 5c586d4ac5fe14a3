import {
  ANNOTATION_LOCATION,
  ANNOTATION_ORIGIN_LOCATION,
  type Entity,
} from '@backstage/catalog-model';
import type {
  EntityProvider,
  EntityProviderConnection,
} from '@backstage/plugin-catalog-node';
import { glob, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'yaml';

async function readTemplate(file: string): Promise<Entity> {
  const entity: Entity = parse(await readFile(file, 'utf8'));
  entity.metadata.annotations = {
    ...entity.metadata.annotations,
    [ANNOTATION_LOCATION]: `file:${file}`,
    [ANNOTATION_ORIGIN_LOCATION]: `file:${file}`,
  };
  return entity;
}

/** Registers each `<provider>/<name>.yaml` of a folder, so that a site copies no template. */
export class TemplateEntityProvider implements EntityProvider {
  constructor(private readonly folder: string) {}

  getProviderName(): string {
    return 'cluster-templates';
  }

  async connect(connection: EntityProviderConnection): Promise<void> {
    const entities = [];
    for await (const file of glob('*/*.yaml', { cwd: this.folder })) {
      entities.push({
        entity: await readTemplate(join(this.folder, file)),
        locationKey: this.getProviderName(),
      });
    }
    await connection.applyMutation({ type: 'full', entities });
  }
}
