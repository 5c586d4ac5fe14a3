import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { isEmpty, mapValues, partition, pickBy } from 'lodash';
import type { ReadResult } from '../../provider';
import { error, info, warning } from '../../shared/findings';
import { toPlainText } from '../../shared/plainText';
import {
  child,
  errorAt,
  type SourceMap,
  type SourceNode,
  textOf,
} from '../../shared/sourceTree';
import { readYamlDocuments } from '../../shared/yaml';
import {
  installConfigField,
  looseKey,
  otherPlatformMessage,
} from '../rules/fields';
import { withoutBlanks } from '../rules/values';
import { annotations } from './annotations';
import { assertFilled, ConfigReader } from './ConfigReader';
import {
  assertIndented,
  entryOf,
  isInstallConfig,
  looksLikeInstallConfig,
  mayBeInstallConfig,
} from './recognize';

const mostFindings = 100;

function keysOf(node: SourceNode | undefined): string[] {
  return node?.kind === 'map' ? [...node.entries.keys()] : [];
}

function checkPlatform(document: SourceMap): Finding[] {
  return keysOf(entryOf(document, 'platform')).flatMap(key => {
    const message = otherPlatformMessage(key);
    return message ? [error('other-platform', '', message)] : [];
  });
}

/** What an export keeps in annotations. */
function readAnnotations(node: SourceNode | undefined): JsonObject {
  const read = (key: string): string | undefined => {
    const value = child(node, key);
    if (value && value.kind !== 'scalar') {
      throw errorAt(value.line, `${key} must be text.`);
    }
    return textOf(value);
  };
  const release = read(annotations.release);
  const sourceRanges = pickBy(
    mapValues(annotations.sourceRanges, key =>
      read(key)
        ?.split(/[\s,]+/)
        .filter(Boolean),
    ),
  );
  return {
    ...(release && { release }),
    ...(!isEmpty(sourceRanges) && { sourceRanges }),
  };
}

function checkMetadata(metadata: SourceNode | undefined): Finding[] {
  const own = [annotations.release, ...Object.values(annotations.sourceRanges)];
  const read = ['name', 'annotations', 'creationtimestamp'];
  const hasMore =
    keysOf(metadata).some(key => !read.includes(looseKey(key))) ||
    keysOf(entryOf(metadata, 'annotations')).some(key => !own.includes(key));
  const message = `Line ${metadata?.line}: Left out the metadata, but for the name. The installer reads no more of it.`;
  return hasMore ? [info('field-removed', '', message)] : [];
}

function readName(metadata: SourceNode | undefined): string {
  const name = entryOf(metadata, 'name');
  const isMisshapen = name
    ? name.kind !== 'scalar'
    : metadata?.kind === 'list' || textOf(metadata);
  if (metadata && isMisshapen) {
    throw errorAt(metadata.line, 'metadata must hold "name: " and the name.');
  }
  assertFilled(name);
  return textOf(name) ?? '';
}

function readDocument(document: SourceMap): ReadResult {
  const metadata = entryOf(document, 'metadata');
  const entries = [...document.entries].filter(
    ([key]) => !['kind', 'metadata'].includes(looseKey(key)),
  );
  const reader = new ConfigReader();
  const installConfig = withoutBlanks(
    reader.map({ ...document, entries: new Map(entries) }, installConfigField, [
      'installConfig',
    ]),
  );
  const findings = [...reader.findings, ...checkMetadata(metadata)];
  const { apiVersion } = installConfig;
  if (apiVersion === 'v1beta3' || apiVersion === 'v1beta4') {
    const message = `Turned apiVersion ${apiVersion} into v1.`;
    findings.push(info('field-converted', 'installConfig.apiVersion', message));
    installConfig.apiVersion = 'v1';
  }
  const name = readName(metadata);
  const rest = readAnnotations(entryOf(metadata, 'annotations'));
  return { items: [{ name, spec: { ...rest, installConfig } }], findings };
}

/** Reads an `install-config.yaml` of any release. Its values are the plan's to check. */
export async function readInstallConfig(
  input: string,
): Promise<ReadResult | undefined> {
  const text = toPlainText(input);
  if (!mayBeInstallConfig(text)) return undefined;

  let documents: SourceNode[];
  try {
    documents = await readYamlDocuments(text);
  } catch (failure) {
    if (!looksLikeInstallConfig(text)) return undefined;
    assertIndented(text);
    throw failure;
  }
  const [configs, others] = partition(documents, isInstallConfig);
  if (configs.length === 0) return undefined;
  if (others.length === 0) assertIndented(text);

  const refusals = configs.flatMap(checkPlatform);
  if (refusals.length > 0) return { items: [], findings: refusals.slice(0, 1) };
  const results = configs.map(readDocument);
  const findings = [
    ...results.flatMap(result => result.findings),
    ...others.map(({ line }) =>
      warning(
        'document-skipped',
        '',
        `Line ${line}: Left out a document that is not an install config.`,
      ),
    ),
  ];
  return {
    items: results.flatMap(({ items }) => items),
    findings: findings.slice(0, mostFindings),
  };
}
