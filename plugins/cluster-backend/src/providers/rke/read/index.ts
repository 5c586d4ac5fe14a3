import type { Finding } from '@slipway/plugin-cluster-common';
import type { ReadResult } from '../../provider';
import { error, warning } from '../../shared/findings';
import { readCloudConf } from '../../shared/openstack/cloudProvider';
import { toPlainText } from '../../shared/plainText';
import { lineAt } from '../../shared/sourceTree';
import { readYamlDocuments } from '../../shared/yaml';
import { optionsPath } from './cloudProvider';
import { readCluster } from './cluster';
import { templateError } from './keys';
import { withSubnet } from './nodes';
import { recognize } from './recognize';

const mistakes = {
  'clouds.yaml':
    'This is a clouds.yaml, which holds credentials and describes no cluster. The platform team names it in a target, as cloudsYaml. Import a cluster.yml or a cloud.conf.',
  openrc:
    'This is an openrc script, which holds credentials and describes no cluster. The platform team puts its values in a target. Import a cluster.yml or a cloud.conf.',
  rkestate:
    "This is RKE's state file, which holds the cluster's keys. Give it when you adopt the cluster. To request a new one, import the cluster.yml.",
};

/** Reads a `cluster.yml`, Rancher's nested form of it, a part of it, or a `cloud.conf`. */
export async function readRkeFile(
  input: string,
): Promise<ReadResult | undefined> {
  const text = toPlainText(input);
  const format = recognize(text);
  switch (format) {
    case undefined:
      return undefined;
    case 'cloud.conf':
      return readOptionsFile(text);
    case 'cluster.yml':
      return readClusterFile(text);
    default:
      return {
        items: [],
        findings: [error('not-a-cluster', '', mistakes[format])],
      };
  }
}

function readOptionsFile(text: string): ReadResult {
  const { groups, findings } = readCloudConf(text, { path: optionsPath });
  const machines = withSubnet({}, groups, findings);
  const spec = {
    cloud_provider: { name: 'openstack', openstackCloudProvider: groups },
    ...(machines && { machines }),
  };
  return { items: [{ name: '', spec }], findings };
}

async function readClusterFile(text: string): Promise<ReadResult | undefined> {
  // YAML would take such a line for the start of the next key, and blame that.
  const placeholder = text.search(/^([$%]\{|\{[{%])/m);
  if (placeholder >= 0) throw templateError(lineAt(text, placeholder));

  const [first, second] = await readYamlDocuments(text);
  if (first?.kind !== 'map') return undefined;
  const findings: Finding[] = [];
  const item = readCluster(first, findings);
  if (second) {
    const message = `Line ${second.line}: Left out the rest of the file. RKE reads only its first document.`;
    findings.push(warning('document-skipped', '', message));
  }
  return { items: [item], findings };
}
