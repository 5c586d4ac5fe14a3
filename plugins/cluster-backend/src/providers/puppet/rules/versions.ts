import type { Finding } from '@slipway/plugin-cluster-common';
import { parse, satisfies } from 'semver';
import { error } from '../../shared/findings';
import { suggest } from '../../shared/suggest';
import { parametersOf } from '../parameters';
import { errorUnlessAdopted, type SpecContext } from './context';
import { View } from './View';

export const versionKey = 'k8s::version';
const templateKey = 'k8s::native_url_template';
const proxyTagKey = 'k8s::server::resources::kube_proxy::image_tag';

/** Releases that were never put in the bucket that 2.x downloads from. */
const notInOldBucket = '~1.28.14 || ~1.29.9 || ~1.30.5 || >=1.31.1';

function checkOffered(cluster: View, context: SpecContext): Finding[] {
  const { previous, isAdopted, offeredVersions } = context;
  const version = cluster.text(versionKey);
  const isKept = previous
    ? new View(previous, context).text(versionKey) === version
    : isAdopted;
  if (isKept) return [];

  const path = cluster.pathOf(versionKey);
  if (!offeredVersions.includes(version)) {
    const cause = cluster.isSet(versionKey)
      ? `This target does not offer Kubernetes ${version}.`
      : `Without ${versionKey} the module installs ${version}, which this target does not offer.`;
    const message = `${cause} ${suggest(version, offeredVersions)}`;
    return [error('version-not-offered', path, message)];
  }
  const message =
    'The module does not tell a kubelet older than 1.24 to use CRI-O or containerd. Use 1.24 or later.';
  return satisfies(version, '<1.24')
    ? [error('version-too-old', path, message)]
    : [];
}

function checkDownload(cluster: View, context: SpecContext): Finding[] {
  const version = cluster.text(versionKey);
  const isMissing =
    cluster.value('k8s::native_packaging') === 'loose' &&
    cluster.value(templateKey) === parametersOf(2).get(templateKey)?.default &&
    satisfies(version, notInOldBucket);
  if (!isMissing) return [];
  const message = `The download address of puppet-k8s 2.x does not have Kubernetes ${version}. Set ${templateKey} to ${parametersOf(3).get(templateKey)?.default}, or ask the platform team to make that the target's default.`;
  const path = cluster.pathOf(templateKey);
  return [errorUnlessAdopted(context, 'download-missing', path, message)];
}

function checkProxySkew(cluster: View, context: SpecContext): Finding[] {
  const server = parse(cluster.text(versionKey));
  const proxy = parse(cluster.text(proxyTagKey));
  if (!server || !proxy) return [];
  const behind = server.minor - proxy.minor;
  const allowed = proxy.minor < 25 ? 2 : 3;
  if (behind >= 0 && behind <= allowed) return [];
  const message = `kube-proxy ${proxy} may be neither newer than Kubernetes ${server} nor more than ${allowed} minor versions older. Take the tag out, and it follows ${versionKey}.`;
  const path = cluster.pathOf(proxyTagKey);
  return [errorUnlessAdopted(context, 'version-skew', path, message)];
}

export function checkVersions(cluster: View, context: SpecContext): Finding[] {
  return [
    ...checkOffered(cluster, context),
    ...checkDownload(cluster, context),
    ...checkProxySkew(cluster, context),
  ];
}

function checkStep(
  product: string,
  key: string,
  before: View,
  after: View,
): Finding[] {
  const [from, to] = [parse(before.text(key)), parse(after.text(key))];
  if (!from || !to) return [];
  const path = after.pathOf(key);
  if (to.compare(from) < 0) {
    const message = `${product} cannot go back from ${from} to ${to}.`;
    return [error('version-downgrade', path, message)];
  }
  if (to.major !== from.major || to.minor > from.minor + 1) {
    const message = `${product} cannot go straight from ${from} to ${to}. Upgrade to ${from.major}.${from.minor + 1} first.`;
    return [error('version-skips-minor', path, message)];
  }
  return [];
}

export function checkUpgrade(before: View, after: View): Finding[] {
  const findings = checkStep('Kubernetes', versionKey, before, after);
  const packaging = after.text('k8s::native_packaging');
  const isChanged = before.text(versionKey) !== after.text(versionKey);
  if (isChanged && ['package', 'manual'].includes(packaging)) {
    const message = `With native_packaging: ${packaging}, ${versionKey} does not choose what is installed, so the hosts would stay as they are.`;
    findings.push(error('no-effect', after.pathOf(versionKey), message));
  }
  if (after.moduleVersion === 3) {
    findings.push(
      ...checkStep('etcd', 'k8s::server::etcd::version', before, after),
    );
  }
  return findings;
}
