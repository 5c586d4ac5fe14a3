import type { JsonObject } from '@backstage/types';
import {
  type Finding,
  hasErrors,
  type Intent,
} from '@slipway/plugin-cluster-common';
import { puppetSpecSchema } from '@slipway/plugin-cluster-common/internal';
import type { Snapshot } from '../../../connectors/git';
import type { ProviderPlan } from '../../provider';
import { emptyPlan } from '../../shared/emptyPlan';
import { error, formatPath } from '../../shared/findings';
import { warnOfEndOfLife } from '../../shared/kubernetesSupport';
import { dnsLabelSchema } from '../../shared/names';
import type { WantedState } from '../data';
import { keys } from '../data/keys';
import { checkRepository, previewFiles } from '../repository';
import { checkSpec, pathsToReview } from '../rules';
import type { Site } from '../Site';
import { checkControlPlane, contextOf, namesOf, summaryOf } from './parts';

export async function planCreate(
  site: Site,
  head: Snapshot,
  { name, spec: given = {} }: Intent,
): Promise<ProviderPlan> {
  const { moduleVersion, defaults } = site.config;
  const context = await contextOf(site, name);
  const { spec, findings } = checkSpec(withDefaults(site, given), context);
  findings.unshift(...(await checkName(site, name)));
  if (!spec) return { ...emptyPlan, findings };

  const state: WantedState = { cluster: { name }, moduleVersion, spec };
  findings.push(
    ...warnOfEndOfLife(
      `${spec.hiera[keys.version]}`,
      formatPath(['hiera', keys.version]),
    ),
    ...checkControlPlane(site, context, spec),
    ...(await checkRepository(head, state)),
  );
  return {
    ...summaryOf(site, spec),
    pinned: { spec },
    findings,
    changes: [
      {
        path: '',
        description: `Generates the CAs and the bootstrap token, and commits the Hiera data of ${namesOf(spec.hosts)}. Each host installs Kubernetes at its next Puppet run.`,
        disruption: 'none',
      },
    ],
    unmodelled: pathsToReview(undefined, spec, { moduleVersion, defaults }),
    files: hasErrors(findings) ? [] : await previewFiles(head, state),
  };
}

/** Pinned in the spec, so that a change to the target does not reach a running cluster. */
function withDefaults({ config }: Site, given: JsonObject): JsonObject {
  const own = puppetSpecSchema.shape.hiera.safeParse(given.hiera).data;
  const newest = { [keys.version]: config.versions[0] };
  return own
    ? { ...given, hiera: { ...newest, ...config.defaults, ...own } }
    : given;
}

export async function checkName(
  { records }: Site,
  name: string,
): Promise<Finding[]> {
  const fault = dnsLabelSchema.safeParse(name).error?.issues[0];
  if (fault) return [error('name-invalid', 'name', fault.message)];
  return (await records.find(name))?.made.length
    ? [error('cluster-exists', 'name', `The cluster ${name} already exists.`)]
    : [];
}
