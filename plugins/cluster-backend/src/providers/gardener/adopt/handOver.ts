import type { ProviderPlan } from '../../provider';
import { info, warning } from '../../shared/findings';
import { identifier } from '../../shared/hcl/writer';
import type { Writer } from './writers';

/** How to make the Shoot's other writers let go of it without deleting it. */
export function handOverFrom(
  writers: Writer[],
  name: string,
): Pick<ProviderPlan, 'findings' | 'files'> {
  const addressOf = (type: string): string => `${type}.${identifier(name)}`;
  if (writers.length === 0) {
    const address = addressOf('kubectl_manifest');
    const message = `The Shoot shows no trace of another tool, but Slipway cannot see a Terraform state that has only imported it. If one holds it: ${terraformAdvice(address)}`;
    return {
      findings: [info('no-other-writer-seen', '', message)],
      files: terraformFiles(address),
    };
  }

  const findings = writers.map(({ tool, evidence, terraformType }) => {
    const advice = terraformType
      ? terraformAdvice(addressOf(terraformType))
      : 'Make it let go without deleting the Shoot: turn off any pruning before you take the Shoot out of its source.';
    return warning(
      'other-writer',
      '',
      `${tool} also writes this Shoot, going by ${evidence}, and may undo approved changes. ${advice}`,
    );
  });
  const type = writers.find(each => each.terraformType)?.terraformType;
  return { findings, files: type ? terraformFiles(addressOf(type)) : [] };
}

function terraformAdvice(address: string): string {
  return `Replace the resource in Terraform with the removed block in removed.tf and apply, or run "terraform state rm ${address}" and then delete the resource's block. Deleting the block alone destroys the cluster. The address is a guess; "terraform state list" shows yours.`;
}

function terraformFiles(address: string): ProviderPlan['files'] {
  const removed = `# Put this in place of the Shoot's resource block, with that block's address, and apply.
# Terraform then forgets the Shoot and leaves it running.
removed {
  from = ${address}

  lifecycle {
    destroy = false
  }
}
`;
  const stateRm = `# The same for Terraform before 1.7. Delete the resource block afterwards.
terraform state rm ${address}
`;
  return [
    { path: 'removed.tf', content: removed },
    { path: 'state-rm.sh', content: stateRm },
  ];
}
