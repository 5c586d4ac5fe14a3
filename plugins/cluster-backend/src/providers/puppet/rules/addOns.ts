import type { View } from './View';

export const resources = 'k8s::server::resources';

export type AddOn = 'coredns' | 'flannel' | 'kube_proxy';

/** Whether the servers include its class. */
export function isManaged(view: View, addOn: AddOn): boolean {
  const choice = view.value(`${resources}::manage_${addOn}`);
  return (
    view.isOn('k8s::server::manage_resources') &&
    Boolean(choice) &&
    choice !== 'on-node'
  );
}

export function isDeployed(view: View, addOn: AddOn): boolean {
  return (
    isManaged(view, addOn) &&
    view.value(`${resources}::${addOn}::ensure`) === 'present'
  );
}

export function hasProxyOnHost(view: View): boolean {
  return Boolean(
    view.value('k8s::node::manage_proxy') ??
    view.value('k8s::manage_kube_proxy') === 'on-node',
  );
}
