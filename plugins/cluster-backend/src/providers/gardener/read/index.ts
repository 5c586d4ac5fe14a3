import type { Finding } from '@slipway/plugin-cluster-common';
import { setImmediate } from 'node:timers/promises';
import type { ReadResult } from '../../provider';
import { error, warning } from '../../shared/findings';
import { looksLikeHcl } from '../../shared/hcl/syntax';
import { toPlainText } from '../../shared/plainText';
import { child, textOf, type SourceNode } from '../../shared/sourceTree';
import { readYamlDocuments } from '../../shared/yaml';
import type { Manifests, Other } from './manifest';
import { describeOther } from './otherDocuments';
import { readShoot } from './shoot';
import { readTerraform } from './terraform';

const documentsPerTurn = 50;

/** Reads the Shoots in YAML, JSON or Terraform. Without any, the errors say what the text holds. */
export async function readShoots(input: string): Promise<ReadResult> {
  const text = toPlainText(input);
  const isTerraform = looksLikeHcl(text);
  const { manifests, findings, others } = await (isTerraform
    ? readTerraform(text)
    : readYaml(text));

  const items: ReadResult['items'] = [];
  let count = 0;
  for (const manifest of manifests) {
    for (const { node, kind } of unwrapLists(manifest.node)) {
      if (kind === 'Shoot' && node.kind === 'map') {
        const shoot = readShoot(node, manifest.isRendered ?? false);
        items.push(...shoot.items);
        shoot.findings.forEach(finding => findings.push(finding));
      } else {
        others.push(describeOther(node));
      }
      if (++count % documentsPerTurn === 0) await setImmediate();
    }
  }

  const hasShoot =
    items.length > 0 || findings.some(({ severity }) => severity === 'error');
  if (hasShoot)
    return { items, findings: [...findings, ...others.map(skipped)] };
  if (others.length > 0) return { items, findings: others.map(notAShoot) };
  const cause = isTerraform
    ? 'This Terraform file has no kubectl_manifest or kubernetes_manifest resource with a Shoot.'
    : 'There is no Shoot: the text is empty, or holds only comments or an empty list.';
  return { items, findings: [error('no-shoot', '', cause)] };
}

async function readYaml(text: string): Promise<Manifests> {
  const documents = await readYamlDocuments(text);
  return {
    manifests: documents.map(node => ({ node })),
    findings: [],
    others: [],
  };
}

/** The items of a ShootList from the API carry no kind of their own. */
function* unwrapLists(
  node: SourceNode,
  impliedKind?: string,
): Generator<{ node: SourceNode; kind?: string }> {
  const kind = textOf(child(node, 'kind')) ?? impliedKind;
  const items =
    kind === 'List' || kind === 'ShootList' ? child(node, 'items') : node;
  if (items?.kind !== 'list') {
    yield { node, kind };
    return;
  }
  for (const item of items.items) {
    yield* unwrapLists(item, kind === 'ShootList' ? 'Shoot' : undefined);
  }
}

function skipped({ line, description }: Other): Finding {
  return warning(
    'document-skipped',
    '',
    `Line ${line}: Left out ${description}, which is not a Shoot.`,
  );
}

function notAShoot({ line, description, hint }: Other): Finding {
  const cause = `Line ${line}: This is ${description}, not a Shoot.`;
  return error('no-shoot', '', hint ? `${cause} ${hint}` : cause);
}
