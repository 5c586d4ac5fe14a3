import type { JsonObject } from '@backstage/types';
import { type Finding, hasErrors } from '@slipway/plugin-cluster-common';
import {
  type PuppetHost,
  type PuppetSpec,
  puppetSpecSchema,
} from '@slipway/plugin-cluster-common/internal';
import { uniqBy } from 'lodash';
import { findingsFromZod, formatPath } from '../../shared/findings';
import { checkHiera } from './checkHiera';
import { checkConflicts } from './conflicts';
import type { SpecContext } from './context';
import { checkControlPlane } from './controlPlane';
import { checkEffect } from './effect';
import { checkFlags } from './flags';
import { checkHosts } from './hosts';
import { checkCount, checkEach, checkSize, firstFindings } from './limits';
import { checkManifests } from './manifests';
import { checkNetworks } from './networks';
import { checkVersions } from './versions';
import { View } from './View';

function withoutEmptyKeys(hiera: JsonObject): JsonObject {
  return Object.fromEntries(
    Object.entries(hiera).filter(([, value]) => value !== null),
  );
}

/** Names as Puppet and Kubernetes spell them, and no key without a value. */
function tidy(spec: PuppetSpec): PuppetSpec {
  const tidyHost = (host: PuppetHost): PuppetHost => ({
    ...host,
    name: host.name.trim().toLowerCase(),
    ...(host.certname && { certname: host.certname.trim().toLowerCase() }),
    ...(host.hiera && { hiera: withoutEmptyKeys(host.hiera) }),
  });
  return {
    ...spec,
    hosts: spec.hosts.map(tidyHost),
    hiera: withoutEmptyKeys(spec.hiera),
  };
}

function checkKeys(spec: PuppetSpec, context: SpecContext): Finding[] {
  const { moduleVersion } = context;
  return [
    ...checkHiera(spec.hiera, { moduleVersion, path: ['hiera'] }),
    ...checkEach(spec.hosts, ({ hiera = {}, role }, index) =>
      checkHiera(hiera, {
        moduleVersion,
        role,
        path: ['hosts', index, 'hiera'],
      }),
    ),
  ];
}

/** How the values go together. They need not be well formed. */
function checkTogether(spec: PuppetSpec, context: SpecContext): Finding[] {
  const cluster = new View(spec, context);
  const hosts = View.ofHosts(spec, context);
  const findings = [
    ...checkVersions(cluster, context),
    ...checkControlPlane(cluster, context),
    ...checkNetworks(cluster, hosts, context),
    ...checkConflicts(cluster, hosts, context),
    ...[cluster, ...hosts].flatMap(view => checkFlags(view, context)),
    ...checkEffect(cluster, hosts),
  ];
  return uniqBy(findings, ({ path, message }) => `${path} ${message}`);
}

/** Reads `hiera["k8s::version"]`, for any path at or below a key. */
function keyPathOf({ path }: Finding): string {
  return /^.*?hiera\["[^"]*"\]/.exec(path)?.[0] ?? path;
}

/**
 * Every pure check of a whole spec. `spec` comes back tidied whenever its
 * outline is sound, so look at the findings before using it.
 */
export function checkSpec(
  input: JsonObject,
  context: SpecContext,
): { spec?: PuppetSpec; findings: Finding[] } {
  const tooLarge = [
    ...checkSize(input, ''),
    ...(['hosts', 'manifests'] as const).flatMap(list => {
      const items = input[list];
      const count = Array.isArray(items) ? items.length : 0;
      return checkCount(list, count, formatPath([list]));
    }),
  ];
  if (hasErrors(tooLarge)) return { findings: tooLarge };

  const parsed = puppetSpecSchema.safeParse(input);
  if (!parsed.success) {
    return { findings: firstFindings(findingsFromZod(parsed.error)) };
  }

  const spec = tidy(parsed.data);
  const ofKeys = checkKeys(spec, context);
  if (ofKeys.some(({ code }) => code === 'too-large')) {
    return { findings: firstFindings(ofKeys) };
  }
  const wrongKeys = new Set(ofKeys.map(keyPathOf));
  const findings = [
    ...checkHosts(spec, context),
    ...ofKeys,
    ...checkTogether(spec, context).filter(
      finding => !wrongKeys.has(keyPathOf(finding)),
    ),
    ...checkManifests(new View(spec, context)),
  ];
  return { spec, findings: firstFindings(findings) };
}
