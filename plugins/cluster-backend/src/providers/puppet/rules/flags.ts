import type { Finding } from '@slipway/plugin-cluster-common';
import { error, warning } from '../../shared/findings';
import { isHash, parametersOf } from '../parameters';
import { errorUnlessAdopted, type SpecContext } from './context';
import { checkEach } from './limits';
import type { View } from './View';

/** Flags that would replace the networks, names or certificates that the plan was checked for. */
const settledFlags: Record<string, RegExp | undefined> = {
  'k8s::server::apiserver::arguments':
    /^(client_ca_file|enable_bootstrap_token_auth|etcd_(servers|cafile|certfile|keyfile)|service_account_(signing_)?key_file|service_cluster_ip_range|tls_(cert|private_key)_file)$/,
  'k8s::server::controller_manager::arguments':
    /^(cluster_cidr|cluster_signing_(cert|key)_file|root_ca_file|service_account_private_key_file|service_cluster_ip_range)$/,
  'k8s::node::kubelet::arguments':
    /^((bootstrap_)?kubeconfig|cert_dir|hostname_override)$/,
};

function checkFlag(
  view: View,
  key: string,
  flag: string,
  context: SpecContext,
): Finding[] {
  const flags = view.mapping(key);
  const path = view.ownPath(key, flag);
  const spelling = flag.replaceAll('-', '_');
  if (settledFlags[key]?.test(spelling)) {
    const message = `${flag} would replace what Slipway and the module set up from the other keys. Take it out.`;
    return [errorUnlessAdopted(context, 'flag-owned', path, message)];
  }
  if (spelling !== flag) {
    return Object.hasOwn(flags, spelling)
      ? [
          error(
            'flag-spelling',
            path,
            `${spelling} is the same flag. Keep one.`,
          ),
        ]
      : [
          warning(
            'flag-spelling',
            path,
            `Write ${spelling}. With hyphens it is added to a flag that the module sets, and does not replace it.`,
          ),
        ];
  }
  const value = flags[flag];
  const renamed = Object.keys(isHash(value) ? value : {}).find(name =>
    name.includes('_'),
  );
  const message = `The module turns the underscores of ${renamed} into hyphens. To keep them, write a list of name=value texts.`;
  return renamed ? [warning('flag-spelling', path, message)] : [];
}

/** Checks the `arguments` that are set at the view's own level. */
export function checkFlags(view: View, context: SpecContext): Finding[] {
  return Object.keys(view.own)
    .filter(
      key => parametersOf(view.moduleVersion).get(key)?.format === 'flags',
    )
    .flatMap(key =>
      checkEach(Object.keys(view.mapping(key)), flag =>
        checkFlag(view, key, flag, context),
      ),
    );
}
