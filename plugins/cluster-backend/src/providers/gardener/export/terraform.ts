import type { Plan } from '@slipway/plugin-cluster-common';
import { heredoc, identifier, quoted } from '../../shared/hcl/writer';
import { shootType } from '../shoot';

const versions = `terraform {
  # The first version with import blocks.
  required_version = ">= 1.5"

  required_providers {
    kubectl = {
      source  = "gavinbunney/kubectl"
      version = ">= 1.14"
    }
  }
}
`;

const provider = `variable "kubeconfig" {
  description = "Path to the kubeconfig of a service account with the project role admin."
  type        = string
}

provider "kubectl" {
  config_path = var.kubeconfig
}
`;

/** A root module that takes over the Shoot that is there. */
export function terraformFiles(
  { name, namespace }: { name: string; namespace: string },
  yaml: string,
): Plan['files'] {
  const label = identifier(name);
  const id = [shootType.apiVersion, shootType.kind, name, namespace].join('//');
  const resource = `# Gardener refuses "terraform destroy" until the Shoot has the annotation
# confirmation.gardener.cloud/deletion: "true". Add it only when you mean to delete.
resource "kubectl_manifest" "${label}" {
  yaml_body = ${heredoc(yaml, 'YAML')}
}
`;
  const importBlock = `# Takes over the existing Shoot. Leave this file out to create a new one.
import {
  to = kubectl_manifest.${label}
  id = ${quoted(id)}
}
`;
  return [
    { path: 'versions.tf', content: versions },
    { path: 'gardener.tf', content: provider },
    { path: 'cluster.tf', content: resource },
    { path: 'import.tf', content: importBlock },
  ];
}
