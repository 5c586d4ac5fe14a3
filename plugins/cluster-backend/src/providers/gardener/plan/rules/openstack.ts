import { error } from '../../../shared/findings';
import { suggest } from '../../../shared/suggest';
import {
  floatingPoolsOf,
  loadBalancerProvidersOf,
  matchesFloatingPool,
} from '../../profile/openstack';
import { type ShootSpec, workerPath, workersOf } from '../../shoot';
import { contains, parseRange } from '../../../shared/addressRanges';
import { checkRange } from './cidr';
import {
  checkChoice,
  type Findings,
  type ProfileContext,
  required,
  type RuleContext,
} from './context';

const infrastructurePath = 'spec.provider.infrastructureConfig';
const controlPlanePath = 'spec.provider.controlPlaneConfig';

export function* checkOpenStack({ spec, workerless }: RuleContext): Findings {
  if (workerless || spec.provider?.type !== 'openstack') return;
  const { infrastructureConfig, controlPlaneConfig } = spec.provider;
  if (!spec.networking?.nodes) {
    const range = infrastructureConfig?.networks?.workers ?? '10.250.0.0/16';
    yield required(
      'spec.networking.nodes',
      `On OpenStack, give the nodes' range, such as ${range}.`,
    );
  }
  if (!infrastructureConfig) {
    yield required(
      infrastructurePath,
      'On OpenStack it holds floatingPoolName and networks.workers.',
    );
  }
  if (!controlPlaneConfig) {
    yield required(
      controlPlanePath,
      'On OpenStack it holds loadBalancerProvider.',
    );
  }
  yield* checkWorkersRange(spec);
}

export function* checkOpenStackOffer({
  spec,
  profile,
  workerless,
}: ProfileContext): Findings {
  const region = profile.regions.find(({ name }) => name === spec.region);
  if (workerless || spec.provider?.type !== 'openstack' || !region) return;
  const { infrastructureConfig, controlPlaneConfig } = spec.provider;

  for (const [index, { zones }] of workersOf(spec).entries()) {
    if (!zones?.length) {
      const names = region.zones.map(({ name }) => name);
      yield required(
        `${workerPath(index)}.zones`,
        `On OpenStack a pool needs a zone. ${suggest(undefined, names)}`,
      );
    }
  }

  // A profile that states no constraints leaves the verdict to the dry run.
  const pools = floatingPoolsOf(profile, region.name);
  const pool = infrastructureConfig?.floatingPoolName;
  const isOffered =
    pool && pools.some(pattern => matchesFloatingPool(pattern, pool));
  if (infrastructureConfig && pools.length > 0 && !isOffered) {
    yield* checkChoice(
      {
        path: `${infrastructurePath}.floatingPoolName`,
        noun: 'floating pool',
        code: 'floating-pool-unknown',
      },
      pool,
      pools,
    );
  }
  const providers = loadBalancerProvidersOf(profile, region.name);
  if (controlPlaneConfig && providers.length > 0) {
    yield* checkChoice(
      {
        path: `${controlPlanePath}.loadBalancerProvider`,
        noun: 'load balancer provider',
        code: 'load-balancer-unknown',
      },
      controlPlaneConfig.loadBalancerProvider,
      providers,
    );
  }
}

function* checkWorkersRange({ provider, networking }: ShootSpec): Findings {
  const path = `${infrastructurePath}.networks.workers`;
  const text = provider?.infrastructureConfig?.networks?.workers;
  if (!text) return;
  yield* checkRange(text, path);
  const workers = parseRange(text);
  const nodes = parseRange(networking?.nodes);
  if (workers && nodes && !contains(nodes, workers)) {
    yield error(
      'cidr-outside-nodes',
      path,
      `This range must lie inside spec.networking.nodes. Use ${networking?.nodes}, or a part of it.`,
    );
  }
}
