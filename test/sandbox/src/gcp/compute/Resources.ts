import { difference, omit, pick, union } from 'lodash';
import { mergePatch } from '../../kubernetes/mergePatch';
import { type Cloud, lastPart, newEtag, newId, now, projectOf } from '../Cloud';
import {
  alreadyExists,
  conditionNotMet,
  demand,
  GoogleError,
  notFound,
} from '../errors';
import type { Json } from '../types';
import { ipsOf } from './addresses';
import { provided } from './catalog';
import { collections } from './collections';
import {
  collectionOf,
  isCompute,
  linkTo,
  mapField,
  pathOfLink,
  regionOf,
  scopeOf,
  valuesAt,
} from './links';

const serverFields = [
  'id',
  'name',
  'kind',
  'selfLink',
  'creationTimestamp',
  'region',
  'zone',
];

/** The rules that hold between Compute's resources. */
export class Resources {
  private readonly cloud: Cloud;
  private readonly isChanging: (path: string) => boolean;

  constructor(cloud: Cloud, isChanging: (path: string) => boolean) {
    this.cloud = cloud;
    this.isChanging = isChanging;
  }

  read(path: string): Json {
    const resource = provided(path) ?? this.cloud.resources.get(path);
    const collection = collectionOf(path);
    if (collection === 'instanceGroups')
      return {
        ...omit(resource, 'members'),
        size: resource.members?.length ?? 0,
      };
    if (collection !== 'addresses' && collection !== 'disks') return resource;
    const users = this.holdersOf(path).map(linkTo);
    const status = users.length > 0 ? 'IN_USE' : 'RESERVED';
    return {
      ...resource,
      ...(users.length > 0 && { users }),
      ...(collection === 'addresses' && { status }),
    };
  }

  /** Stores a new resource, and the disks that come with it. Returns their paths. */
  insert(path: string, body: Json): string[] {
    demand(
      /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/.test(body.name ?? ''),
      `Invalid value for field 'resource.name': '${body.name}'.`,
    );
    if (this.cloud.resources.find(path)) throw alreadyExists(path);
    const collection = collectionOf(path);
    const scope = scopeOf(path);
    const resource = this.admit(path, {
      ...collections[collection].defaults,
      ...body,
      kind: `compute#${collection.replace(/(?<=ss)es$|s$/, '')}`,
      id: newId(),
      creationTimestamp: now(),
      selfLink: linkTo(path),
      ...(regionOf(path) && {
        [scope.includes('/zones/') ? 'zone' : 'region']: linkTo(scope),
      }),
    });
    const disks = (resource.disks ?? []).flatMap(
      (disk: Json, index: number) => {
        if (!disk.initializeParams) return [];
        const {
          diskName,
          diskSizeGb = '16',
          diskType: type,
          sourceImage,
          labels,
        } = disk.initializeParams;
        const name = diskName ?? (index ? `${body.name}-${index}` : body.name);
        delete disk.initializeParams;
        Object.assign(disk, {
          source: linkTo(`${scope}/disks/${name}`),
          diskSizeGb,
        });
        return this.insert(`${scope}/disks/${name}`, {
          name,
          sizeGb: diskSizeGb,
          type,
          sourceImage,
          labels,
        });
      },
    );
    if (collection === 'instances') resource.status = 'PROVISIONING';
    if (collection === 'images' || collection === 'disks')
      resource.status = 'READY';
    this.cloud.resources.put(path, resource);
    return [path, ...disks];
  }

  /** What a resource is after a change, or undefined if that deletes it. Stores nothing. */
  after(path: string, verb: string, body: Json): Json | undefined {
    const resource = this.cloud.resources.get(path);
    const given = (): string[] =>
      valuesAt(body, 'instances.instance').map(link =>
        linkTo(pathOfLink(link, path)),
      );
    const existing = (): string[] =>
      given().map(link => this.refer(link, path));
    switch (verb) {
      case 'delete': {
        const [holder] = this.holdersOf(path);
        if (!holder) return undefined;
        throw new GoogleError(
          400,
          'resourceInUseByAnotherResource',
          `The resource '${path}' is already being used by '${holder}'`,
        );
      }
      case 'patch':
      case 'update': {
        if (resource.fingerprint && body.fingerprint !== resource.fingerprint)
          throw conditionNotMet('Invalid fingerprint.');
        const changed =
          verb === 'patch'
            ? mergePatch(resource, body)
            : { ...collections[collectionOf(path)].defaults, ...body };
        return this.admit(
          path,
          { ...(changed as Json), ...pick(resource, serverFields) },
          resource,
        );
      }
      case 'addInstance':
        return {
          ...resource,
          instances: union(resource.instances, existing()),
        };
      case 'removeInstance':
        return {
          ...resource,
          instances: difference(resource.instances, given()),
        };
      case 'addInstances':
        for (const link of existing()) {
          demand(
            scopeOf(pathOfLink(link)) === scopeOf(path),
            `'${link}' is not in the zone of '${path}'.`,
          );
          if (resource.members?.includes(link))
            throw new GoogleError(
              400,
              'memberAlreadyExists',
              `'${link}' is already a member of '${path}'.`,
            );
        }
        return this.balancedOnce(path, {
          ...resource,
          members: union(resource.members, given()),
        });
      case 'removeInstances':
        if (difference(given(), resource.members ?? []).length > 0)
          throw new GoogleError(
            400,
            'memberNotFound',
            `An instance is not a member of '${path}'.`,
          );
        return { ...resource, members: difference(resource.members, given()) };
      case 'attachDisk':
        return {
          ...resource,
          disks: [
            ...resource.disks,
            { ...body, source: this.refer(body.source, path) },
          ],
        };
      default:
        return {
          ...resource,
          status: verb === 'stop' ? 'TERMINATED' : 'RUNNING',
        };
    }
  }

  /** A deleted instance takes its own disks along and leaves its groups. Target pools go on naming it. */
  remove(path: string): void {
    const { resources } = this.cloud;
    const { disks = [] } = resources.get(path);
    resources.remove(path);
    for (const disk of disks.filter((each: Json) => each.autoDelete))
      resources.remove(pathOfLink(disk.source));
    for (const group of resources.list(`${scopeOf(path)}/instanceGroups`)) {
      if (!group.members?.includes(linkTo(path))) continue;
      resources.put(pathOfLink(group.selfLink), {
        ...group,
        members: difference(group.members, [linkTo(path)]),
      });
    }
  }

  demandReady(path: string): void {
    if (this.isChanging(path))
      throw new GoogleError(
        400,
        'resourceNotReady',
        `The resource '${path}' is not ready`,
      );
  }

  private admit(path: string, given: Json, before: Json = {}): Json {
    const resource = JSON.parse(JSON.stringify(given));
    const {
      holds = [],
      names = [],
      admit,
      fingerprinted,
    } = collections[collectionOf(path)];
    for (const field of [...holds, ...names]) {
      const known = valuesAt(before, field);
      mapField(resource, field, link =>
        known.includes(link) ? link : this.refer(link, path),
      );
    }
    admit?.(resource, this.cloud, path);
    return fingerprinted ? { ...resource, fingerprint: newEtag() } : resource;
  }

  private refer(link: string, from: string): string {
    const path = pathOfLink(link, from);
    demand(isCompute(path), `Invalid value '${link}'. The URL is malformed.`);
    if (!provided(path) && !this.cloud.resources.find(path))
      throw notFound(path);
    demand(
      !regionOf(path) || !regionOf(from) || regionOf(path) === regionOf(from),
      `'${path}' is in another region.`,
    );
    demand(
      projectOf(path) === projectOf(from) ||
        !/\/(firewalls|routers)\//.test(from),
      `'${lastPart(from)}' must be in the project of its network.`,
    );
    this.demandReady(path);
    return linkTo(path);
  }

  private holdersOf(path: string): string[] {
    const { resources } = this.cloud;
    const { address } = resources.get(path);
    return resources
      .entries()
      .filter(([other, resource]) => {
        if (other === path || !isCompute(other)) return false;
        const held = (collections[collectionOf(other)].holds ?? []).flatMap(
          field => valuesAt(resource, field),
        );
        return held.includes(linkTo(path)) || ipsOf(resource).includes(address);
      })
      .map(([other]) => other);
  }

  private balancedOnce(path: string, group: Json): Json {
    const rival = this.cloud.resources
      .list(`${scopeOf(path)}/instanceGroups`)
      .find(
        other =>
          other.name !== group.name &&
          other.members?.some((link: string) => group.members.includes(link)),
      );
    if (
      rival &&
      [path, pathOfLink(rival.selfLink)].every(
        each => this.holdersOf(each).length > 0,
      )
    ) {
      throw new GoogleError(
        400,
        'instanceInMultipleLoadBalancedIgs',
        `An instance is already in the load-balanced group '${rival.name}'.`,
      );
    }
    return group;
  }
}
