import type { Finding } from '@slipway/plugin-cluster-common';
import leven from 'leven';
import { compact, pickBy } from 'lodash';
import type { ReadResult } from '../provider';
import { info, warning } from '../shared/findings';
import { toPlainText } from '../shared/plainText';
import { child, errorAt, type SourceNode, textOf } from '../shared/sourceTree';
import { byLikeness } from '../shared/suggest';
import { readYamlDocuments } from '../shared/yaml';
import { allKeys, bareKey, keys, specKeys } from './model/keys';
import { interpolate } from './model/values';

type Params = Map<string, SourceNode>;

const signs =
  /^["']?(parameters|classes)["']?[ \t]*:|(^|[{,])[ \t\u00a0]*["']?[~=]?(_param|kubernetes_(cloudprovider|openstack_provider)_\w+)["']?[ \t]*:/m;

const credentialKeys: string[] = [
  keys.user,
  keys.password,
  keys.authUrl,
  keys.tenant,
  keys.domain,
  keys.region,
];

/** Reads a cluster's `kubernetes/init.yml`, or the part of it with the ten keys. */
export async function readInitFile(
  input: string,
): Promise<ReadResult | undefined> {
  const text = toPlainText(input);
  if (!signs.test(text)) return undefined;
  const [root, second] = await readYamlDocuments(text);
  if (root?.kind !== 'map' || child(root, 'kind')) return undefined;
  if (second) throw errorAt(second.line, 'A Reclass class is one document.');

  const findings: Finding[] = [];
  const params = paramsOf(root, findings);
  const [subnet, floatingNetwork] = specKeys.map(key =>
    idOf(key, params, findings),
  );
  const spec = {
    _param: pickBy({
      [keys.subnet]: subnet,
      [keys.floatingNetwork]: floatingNetwork,
    }),
    ...(subnet && { machines: { subnet } }),
  };
  const name =
    /^# Part of classes\/cluster\/([\w-]+)\//m.exec(text)?.[1] ??
    valueOf('cluster_name', params) ??
    '';
  return {
    items: [{ name, spec }],
    findings: [...findings, ...leftOut(params)],
  };
}

function entriesOf(node: SourceNode | undefined): Params {
  const entries = node?.kind === 'map' ? [...node.entries] : [];
  return new Map(entries.map(([key, value]) => [bareKey(key), value]));
}

/** Also takes the keys from above their place, where a snippet that has lost its indentation has them. */
function paramsOf(root: SourceNode, findings: Finding[]): Params {
  const top = entriesOf(root);
  const parameters = entriesOf(top.get('parameters'));
  const misplaced = [top, entriesOf(top.get('_param')), parameters].flatMap(
    entries => [...entries].filter(([key]) => key.startsWith('kubernetes_')),
  );
  if (misplaced.length > 0) {
    findings.push(
      warning(
        'keys-misplaced',
        '_param',
        `Line ${misplaced[0][1].line}: These keys are not indented under "parameters:" and "_param:", so Reclass would ignore them. Slipway has read them, and writes them in the right place.`,
      ),
    );
  }
  return new Map([...misplaced, ...entriesOf(parameters.get('_param'))]);
}

function valueOf(key: string, params: Params): string | undefined {
  return interpolate(`\${_param:${key}}`, each => textOf(params.get(each)));
}

function idOf(
  key: string,
  params: Params,
  findings: Finding[],
): string | undefined {
  const node = params.get(key);
  if (!node) return undefined;
  const refuse = (code: string, cause: string): undefined => {
    const message = `Line ${node.line}: ${cause} Choose the value in the form.`;
    findings.push(warning(code, `_param.${key}`, message));
    return undefined;
  };
  if (!textOf(node)) return refuse('value-missing', 'This is not an id.');
  const id = valueOf(key, params)?.trim();
  if (id === undefined) {
    return refuse(
      'reference-unresolved',
      'This refers to a parameter of another class.',
    );
  }
  return /^<.*>$|^(subnet_id|floating_net_id)$/.test(id)
    ? refuse('placeholder', 'This is a placeholder, not an id.')
    : id;
}

function leftOut(params: Params): Finding[] {
  const credentials = credentialKeys.filter(key => params.has(key));
  const others = [...params].filter(([key]) => !allKeys.includes(key));
  const misspelt = others.map(([key, { line }]) => {
    if (key.length > 60 || !/^kubernetes.(cloud|open)/i.test(key)) return false;
    const [nearest] = byLikeness(key, allKeys);
    return (
      leven(key.toLowerCase().replaceAll('-', '_'), nearest) <= 6 &&
      warning(
        'key-misspelt',
        `_param.${nearest}`,
        `Line ${line}: MCP does not read ${key}, so it is left out. The key is ${nearest}.`,
      )
    );
  });
  const type = textOf(params.get(keys.type)) ?? 'openstack';
  return compact([
    ...misspelt,
    type !== 'openstack' &&
      warning(
        'provider-other',
        `_param.${keys.type}`,
        "The file names another cloud provider. Slipway would set OpenStack's.",
      ),
    credentials.length > 0 &&
      warning(
        'credentials-removed',
        '_param',
        `Took out ${credentials.join(', ')}. The target supplies them.`,
      ),
    !allKeys.some(key => params.has(key)) &&
      info(
        'provider-absent',
        '_param',
        "The file has none of the cloud provider's keys yet. Choose the subnet and the floating network in the form.",
      ),
    others.length > 0 &&
      info(
        'rest-left-out',
        '_param',
        `Left out the other parameters (${others.length}), passwords and tokens included. They stay in the model as they are.`,
      ),
  ]);
}
