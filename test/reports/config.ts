import { loadConfigSchema } from '@backstage/config-loader';
import { compact, partition } from 'lodash';
import { join } from 'node:path';
import { repository } from '../system/harness/folders';
import { generatedNotice, type Schema, table, typeOf } from './markdown';

interface Key {
  path: string;
  name: string;
  schema: Schema;
  isRequired: boolean;
}

/** Those directly below a key, through its lists and maps. */
function keysIn(path: string, schema: Schema): Key[] {
  const { properties = {}, additionalProperties, items, required } = schema;
  if (items) {
    return keysIn(`${path}[]`, items);
  }
  if (typeof additionalProperties === 'object') {
    return keysIn(`${path}.<name>`, additionalProperties);
  }
  // Backstage's own docs have the keys of a duration.
  if (schema.anyOf && !path.startsWith('timing')) {
    return schema.anyOf.flatMap(option => keysIn(path, option));
  }
  return Object.entries(properties).map(([name, own]) => ({
    path: path ? `${path}.${name}` : name,
    name,
    schema: own,
    isRequired: required?.includes(name) ?? false,
  }));
}

function labelOf(name: string, { schema, isRequired }: Key): string {
  const isSecret = (schema.visibility ?? schema.deepVisibility) === 'secret';
  const marks = compact([isRequired && 'required', isSecret && 'secret']);
  return `\`${name}\`${marks.length > 0 ? ` (${marks.join(', ')})` : ''}`;
}

/** A key that its name explains is only listed, in its parent's row. */
function rowsOf(key: Key): string[][] {
  const { path, schema } = key;
  const [described, plain] = partition(
    keysIn(path, schema),
    each => each.schema.description || each.schema.enum,
  );
  const listed = plain.map(each => labelOf(each.name, each)).join(', ');
  return [
    [
      labelOf(path, key),
      typeOf(schema),
      compact([schema.description, listed && `Takes ${listed}.`]).join(' '),
    ],
    ...described.flatMap(rowsOf),
  ];
}

/** From the schema that the backend package gives Backstage. */
export async function describeConfig(): Promise<string> {
  const schema = await loadConfigSchema({
    dependencies: [],
    packagePaths: [join(repository, 'plugins/cluster-backend/package.json')],
    excludePackageDependencies: true,
  });
  const [{ value }] = schema.serialize().schemas as unknown as {
    value: Schema;
  }[];
  return [
    generatedNotice,
    '# Configuration',
    "Every key is under `cluster`. A mistake, an unknown key included, stops start-up with the key's path. A key that is marked as required is so only if its parent is given. Each provider's page says which keys its targets need.",
    'Two targets may not name the same place. A target that is taken out of the config keeps its clusters, with status unknown.',
    table(
      ['Key', 'Type', 'Meaning'],
      keysIn('', value.properties!.cluster).flatMap(rowsOf),
    ),
  ].join('\n\n');
}
