// How a credential is told in a cluster.yml. An import takes out what a plan refuses.

/** Matches a field's path in RKE's spellings, with dots and without indexes. */
export const credentialField =
  /(password|[._]token|secret_key|access_key(_id)?|_user_key)$|^services\.etcd\.key$|\.secrets_encryption_config\.custom_config$|^authentication\.webhook\.config_file$/;

/** For the name of an environment variable. */
export function isSecretVariable(name: string): boolean {
  return /PASSWORD|SECRET|TOKEN|ACCESS_KEY/i.test(name);
}

/** For Kubernetes manifests in YAML or JSON. */
export function holdsSecret(manifests: string): boolean {
  return /(^|[{,])[ \t-]*["']?kind["']? *: *["']?Secret\b/m.test(manifests);
}
