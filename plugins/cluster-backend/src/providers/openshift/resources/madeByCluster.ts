import { createHash } from 'node:crypto';
import { pathOfLink } from '../../../connectors/google';
import type { Run } from './kinds';
import { ownerLabelOf } from './layout';
import { listIn, roleIn } from './machines';
import { lastPartOf, type BucketRow } from './rows';

interface Live {
  name?: string | null;
  selfLink?: string | null;
  labels?: Record<string, string> | null;
}

/** How Kubernetes names what it makes for a Service. People's own load balancers are named otherwise. */
const controllerName = /^(a[0-9a-f]{30,50}(-hc)?|k8s2?-.+)$/;

function pathsOf(items: Live[]): string[] {
  return items.map(({ selfLink }) => pathOfLink(selfLink));
}

function byController<Item extends Live>(items: Item[]): Item[] {
  return items.filter(({ name }) => controllerName.test(name ?? ''));
}

/** An empty list is nobody's. */
function areAll(
  items: (string | null | undefined)[] | null | undefined,
  isOurs: (item: string) => boolean,
): boolean {
  return Boolean(items?.length && items.every(item => isOurs(item ?? '')));
}

export function isLabelled({ labels }: Live, { layout }: Run): boolean {
  return labels?.[ownerLabelOf(layout)] === 'owned';
}

/**
 * The paths of the cluster's volumes, Service load balancers and their firewall
 * rules. Each is tied to the whole infrastructure id, by a label, a tag or its backends.
 *
 * @param own - The paths of the cluster's instances, and of Slipway's groups of them.
 */
export async function findMadeByCluster(
  run: Run,
  zones: string[],
  own: string[],
): Promise<string[]> {
  const { google, layout } = run;
  const { projectID: project, region, infraId } = layout;
  const [zonalDisks, regionalDisks, rules, balancers] = await Promise.all([
    listIn(run, zones, 'disks'),
    google.compute.list({ project, region, collection: 'disks' }),
    google.compute.list({
      project: layout.networkProjectID,
      collection: 'firewalls',
    }),
    findBalancers(run, zones, own),
  ]);
  const tags = ['master', 'control-plane', 'worker', 'bootstrap'].map(
    role => `${infraId}-${role}`,
  );
  return [
    ...balancers,
    ...pathsOf([
      ...[...zonalDisks, ...regionalDisks].filter(disk =>
        isLabelled(disk, run),
      ),
      ...byController(rules).filter(({ targetTags }) =>
        areAll(targetTags, tag => tags.includes(tag)),
      ),
    ]),
  ];
}

async function findBalancers(
  run: Run,
  zones: string[],
  own: string[],
): Promise<string[]> {
  const { compute } = run.google;
  const { projectID: project, region, infraId } = run.layout;
  const [allGroups, allServices, allPools, allRules] = await Promise.all([
    listIn(run, zones, 'instanceGroups'),
    compute.list({ project, region, collection: 'backendServices' }),
    compute.list({ project, region, collection: 'targetPools' }),
    compute.list({ project, region, collection: 'forwardingRules' }),
  ]);
  // The installer gives the cluster's cloud controller this id.
  const uid = createHash('md5').update(infraId).digest('hex').slice(0, 16);
  const groups = pathsOf(
    allGroups.filter(({ name }) => name === `k8s-ig--${uid}`),
  );
  const isOurs = (link: string): boolean =>
    [...own, ...groups].includes(pathOfLink(link)) ||
    // A pool may still list a worker that is gone.
    roleIn(lastPartOf(link), infraId) !== undefined;

  const backs = [
    ...byController(allServices).filter(({ backends }) =>
      areAll(
        backends?.map(({ group }) => group),
        isOurs,
      ),
    ),
    ...byController(allPools).filter(({ instances }) =>
      areAll(instances, isOurs),
    ),
  ];
  const fronts = byController(allRules).filter(({ target, backendService }) =>
    pathsOf(backs).includes(pathOfLink(target ?? backendService)),
  );
  const checks = backs
    .flatMap(({ healthChecks }) => healthChecks ?? [])
    .filter(link => controllerName.test(lastPartOf(link)));
  return [
    ...groups,
    ...pathsOf([...backs, ...fronts]),
    ...checks.map(pathOfLink),
    ...[...backs, ...fronts].map(
      ({ name }) => `projects/${project}/regions/${region}/addresses/${name}`,
    ),
    ...['healthChecks', 'httpHealthChecks'].map(
      collection => `projects/${project}/global/${collection}/k8s-${uid}-node`,
    ),
  ];
}

/** Such as the image registry's. */
export async function findBuckets(run: Run): Promise<BucketRow[]> {
  const project = run.layout.projectID;
  return (await run.google.storage.buckets(project))
    .filter(bucket => isLabelled(bucket, run))
    .map(({ name }) => ({
      kind: 'bucket',
      project,
      name: name ?? '',
      needs: [],
      stage: 'found',
    }));
}
