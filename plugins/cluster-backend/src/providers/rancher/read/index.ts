import type { ReadResult } from '../../provider';
import { readRkeFile } from '../../rke/read';
import { error } from '../../shared/findings';
import { toPlainText } from '../../shared/plainText';
import { readYamlDocuments } from '../../shared/yaml';
import { fromRke } from './fromRke';
import { readManifests } from './manifests';

/** Reads provisioning Clusters with their OpenstackConfigs, or RKE's files for a move to RKE2. */
export async function readRancherFile(
  input: string,
): Promise<ReadResult | undefined> {
  const text = toPlainText(input);
  if (
    /apiVersion["']?[ \t]*:[ \t]*["']?(provisioning|rke-machine-config)\.cattle\.io\//.test(
      text,
    )
  ) {
    return readManifests(await readYamlDocuments(text));
  }
  if (
    /^[ \t]*["']?nodepools["']?[ \t]*:/im.test(text) &&
    /cloudCredentialSecretName/.test(text)
  ) {
    const message =
      'These are the values of a Helm chart for Rancher, not a cluster. Render the chart with "helm template", and import what that prints.';
    return { items: [], findings: [error('not-a-cluster', '', message)] };
  }
  const rke = await readRkeFile(text);
  return rke && fromRke(rke);
}
