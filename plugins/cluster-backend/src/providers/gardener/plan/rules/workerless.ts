import { has } from 'lodash';
import { error } from '../../../shared/findings';
import type { Findings, RuleContext } from './context';

const needWorkers = [
  'spec.secretBindingName',
  'spec.credentialsBindingName',
  'spec.addons',
  'spec.systemComponents',
  'spec.networking.type',
  'spec.networking.providerConfig',
  'spec.networking.pods',
  'spec.networking.nodes',
  'spec.provider.infrastructureConfig',
  'spec.provider.controlPlaneConfig',
  'spec.provider.workersSettings',
  'spec.kubernetes.kubeScheduler',
  'spec.kubernetes.kubeProxy',
  'spec.kubernetes.kubelet',
  'spec.kubernetes.clusterAutoscaler',
  'spec.kubernetes.verticalPodAutoscaler',
  'spec.kubernetes.kubeControllerManager.nodeCIDRMaskSize',
  'spec.maintenance.autoUpdate.machineImageVersion',
];

export function* checkWorkerless({
  document,
  workerless,
}: RuleContext): Findings {
  if (!workerless) return;
  for (const path of needWorkers.filter(each => has(document, each))) {
    yield error(
      'needs-workers',
      path,
      'A cluster without worker pools cannot have this field. Remove it, or add a pool.',
    );
  }
}
