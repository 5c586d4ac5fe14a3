import { readFileSync } from 'node:fs';
import { parse } from 'yaml';
import { sharedFolder } from './folders';

/** The Terraform file of the manual procedure that Slipway replaces. */
export function runbookTerraform(): string {
  return readFileSync(
    sharedFolder('samples/gardener/terraform/pske-kubectl-manifest-heredoc.tf'),
    'utf8',
  );
}

/** The `spec` of that file's Shoot, read without Slipway's help. */
export function runbookShootSpec(): any {
  return parse(runbookTerraform().split(/<<YAML$|^YAML$/m)[1]).spec;
}
