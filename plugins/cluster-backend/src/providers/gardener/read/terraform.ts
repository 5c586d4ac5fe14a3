import { setImmediate } from 'node:timers/promises';
import type { Node } from 'web-tree-sitter';
import { error, warning } from '../../shared/findings';
import { Evaluator } from '../../shared/hcl/Evaluator';
import { withHclBlocks, type Block } from '../../shared/hcl/syntax';
import { decode, isString } from '../../shared/hcl/values';
import {
  child,
  errorAt,
  textOf,
  type SourceNode,
} from '../../shared/sourceTree';
import { shorten, type Manifests } from './manifest';

/** The attribute that holds the manifest, by resource type. */
const bodyAttributes = new Map([
  ['kubectl_manifest', 'yaml_body'],
  ['kubernetes_manifest', 'manifest'],
]);

const exportInstead =
  'Import the output of "kubectl get shoots -o yaml" instead.';

export async function readTerraform(text: string): Promise<Manifests> {
  return withHclBlocks(text, async blocks => {
    const evaluator = new Evaluator(blocks);
    const found: Manifests = { manifests: [], findings: [], others: [] };
    for (const block of blocks) {
      await setImmediate();
      if (block.type === 'resource')
        await readResource(block, evaluator, found);
      else if (block.type === 'module') {
        found.others.push({
          line: block.line,
          description: `the module "${shorten(block.labels.join('.'))}"`,
          hint: `Its resources are in other files. ${exportInstead}`,
        });
      }
    }
    evaluator.defaultsUsed.forEach((line, name) =>
      found.findings.push(
        warning(
          'variable-default-used',
          '',
          `Line ${line}: ${shorten(name)} was read as its default. Check that no .tfvars file sets another value.`,
        ),
      ),
    );
    return found;
  });
}

async function readResource(
  { labels, line, attributes }: Block,
  evaluator: Evaluator,
  { manifests, findings, others }: Manifests,
): Promise<void> {
  const address = shorten(labels.join('.'));
  function refuse(code: string, at: number, cause: string): void {
    findings.push(error(code, '', `Line ${at}: ${cause}`));
  }
  async function evaluate(expression: Node): Promise<SourceNode | undefined> {
    const { value, unknowns } = await evaluator.evaluate(expression);
    if (!value && unknowns.length === 0) {
      throw errorAt(line, `A key in ${address} is not text.`);
    }
    unknowns.forEach(each => refuse('value-unknown', each.line, each.message));
    return value;
  }

  if (labels[0] === 'gardener_shoot') {
    refuse(
      'terraform-unsupported',
      line,
      `${address} describes a cluster in the blocks of the Gardener Terraform provider, not as a Shoot manifest. ${exportInstead}`,
    );
    return;
  }
  const bodyName = bodyAttributes.get(labels[0]);
  if (!bodyName) {
    others.push({ line, description: `the resource ${address}` });
    return;
  }
  const body = attributes.get(bodyName);
  if (!body) throw errorAt(line, `${address} has no ${bodyName}.`);

  const otherKind = otherKindIn(body.text);
  if (otherKind) {
    others.push({ line, description: `the ${otherKind} in ${address}` });
    return;
  }
  const repeat = ['count', 'for_each'].find(name => attributes.has(name));
  if (repeat) {
    refuse(
      'terraform-unsupported',
      line,
      `${address} uses ${repeat}, so Terraform decides how many objects it makes. Remove ${repeat} to import one. ${exportInstead}`,
    );
    return;
  }

  const value = await evaluate(body);
  if (!value) return;
  const documents = isString(value) ? await decode(value) : [value];
  if (documents.length > 1) {
    refuse(
      'terraform-unsupported',
      documents[1].line,
      `${address} holds several documents, but Terraform applies only one. Give each a resource of its own.`,
    );
    return;
  }
  // The namespace is left out anyway, so one that the file does not decide is no error.
  const override = attributes.get('override_namespace');
  const namespace = override && (await evaluator.evaluate(override)).value;
  for (const node of documents) {
    manifests.push({ node: withNamespace(node, namespace), isRendered: true });
  }
}

/** The kind of a manifest that is plainly no Shoot, so that its unknown values do not matter. */
function otherKindIn(source: string): string | undefined {
  const kinds = [
    ...source.matchAll(/\bkind"?[ \t]*[:=][ \t]*["']?(\w{0,63})/g),
  ].map(match => match[1]);
  // These also occur inside a Shoot, whose own kind may come from elsewhere.
  const mayBeShoot = (kind: string): boolean =>
    !/^[A-Z]/.test(kind) || /(Shoot|List|Config|Profile)$/.test(kind);
  const isMerged = /^\w+\(\s*merge\(|^merge\(/.test(source);
  return isMerged || kinds.some(mayBeShoot) ? undefined : kinds[0];
}

function withNamespace(
  node: SourceNode,
  namespace: SourceNode | undefined,
): SourceNode {
  const metadata = child(node, 'metadata');
  if (
    !namespace ||
    !textOf(namespace) ||
    node.kind !== 'map' ||
    metadata?.kind !== 'map'
  )
    return node;
  const entries = new Map(metadata.entries).set('namespace', namespace);
  return {
    ...node,
    entries: new Map(node.entries).set('metadata', { ...metadata, entries }),
  };
}
