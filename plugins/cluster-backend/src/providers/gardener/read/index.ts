import type { JsonObject } from '@backstage/types';
import type { ReadResult } from '../../provider';
import { info } from '../../shared/findings';
import { child, textOf, toJson } from '../../shared/sourceTree';
import { readYamlDocuments } from '../../shared/yaml';
import { toPortable } from './portable';

export async function readShoots(
  text: string,
): Promise<ReadResult | undefined> {
  const result: ReadResult = { items: [], findings: [] };
  for (const document of await readYamlDocuments(text)) {
    if (textOf(child(document, 'kind')) !== 'Shoot') continue;
    const { spec, removed } = toPortable(toJson(document) as JsonObject);
    result.items.push({
      name: textOf(child(document, 'metadata', 'name')) ?? '',
      spec,
    });
    result.findings.push(
      ...removed.map(each => info('field-removed', each.path, each.reason)),
    );
  }
  return result.items.length > 0 ? result : undefined;
}
