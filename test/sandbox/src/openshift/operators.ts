import { isEqual } from 'lodash';
import type { Resource } from '../kubernetes/objects';
import type { Store } from '../kubernetes/Store';

const config = {
  group: 'config.openshift.io',
  version: 'v1',
  namespaced: false,
};

export const operatorResources: Resource[] = [
  { ...config, kind: 'ClusterVersion', plural: 'clusterversions' },
  { ...config, kind: 'ClusterOperator', plural: 'clusteroperators' },
];

const needingIngress = ['authentication', 'console', 'ingress'];
const others = ['dns', 'etcd', 'image-registry', 'kube-apiserver', 'network'];

interface Situation {
  release: string;
  isInstalled: boolean;
  /** Why the cluster's routes do not answer. */
  hindrance?: string;
  degraded?: string;
}

function condition(type: string, holds: boolean, message?: string): object {
  return {
    type,
    status: holds ? 'True' : 'False',
    ...(message && { message }),
  };
}

/** Plays the cluster version operator and those under it. */
export function reportOperators(store: Store, situation: Situation): void {
  const { release, isInstalled, hindrance, degraded } = situation;
  const report = (kind: string, name: string, status: object): void => {
    if (isEqual(store.get(kind, undefined, name)?.status, status)) return;
    const apiVersion = `${config.group}/${config.version}`;
    store.seed({ apiVersion, kind, metadata: { name }, status });
  };

  for (const name of [...needingIngress, ...others]) {
    const cause = needingIngress.includes(name) ? hindrance : undefined;
    const trouble = name === degraded ? 'The stand-in was told so.' : undefined;
    report('ClusterOperator', name, {
      conditions: [
        condition('Available', !cause, cause),
        condition('Degraded', Boolean(trouble), trouble),
        condition('Progressing', !isInstalled && Boolean(cause)),
      ],
    });
  }
  const progress = isInstalled ? undefined : `Working towards ${release}`;
  report('ClusterVersion', 'version', {
    desired: { version: release },
    history: [
      { state: isInstalled ? 'Completed' : 'Partial', version: release },
    ],
    conditions: [
      condition('Available', isInstalled),
      condition('Failing', false),
      condition('Progressing', !isInstalled, progress),
    ],
  });
}
