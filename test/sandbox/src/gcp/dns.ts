import { isEqual, sortBy } from 'lodash';
import { newId, now, projectOf } from './Cloud';
import { pathOfLink } from './compute/links';
import {
  alreadyExists,
  conditionNotMet,
  demand,
  GoogleError,
  notFound,
} from './errors';
import { type Call, page, routesOf } from './routes';
import type { Json } from './types';

const zonesOf = ({ params }: Call): string =>
  `projects/${params.project}/managedZones`;
const zonePath = (call: Call): string => `${zonesOf(call)}/${call.params.zone}`;
const zoneOf = (call: Call): Json => call.cloud.resources.get(zonePath(call));
const recordPath = (zone: string, { name, type }: Json): string =>
  `${zone}/rrsets/${name}:${type}`;
const essence = ({ ttl, rrdatas }: Json): unknown => [ttl, sortBy(rrdatas)];
const isZonesOwn = (zone: Json, { name, type }: Json): boolean =>
  name === zone.dnsName && ['NS', 'SOA'].includes(type);

function recordsOf(call: Call): Json[] {
  zoneOf(call);
  return call.cloud.resources.list(`${zonePath(call)}/rrsets`);
}

function createZone(call: Call): Json {
  const {
    body,
    cloud: { resources },
  } = call;
  demand(
    /^[a-z]([-a-z0-9]{0,61}[a-z0-9])?$/.test(body.name ?? ''),
    "Invalid value for 'entity.managedZone.name'",
  );
  demand(
    body.dnsName?.endsWith('.'),
    "Invalid value for 'entity.managedZone.dnsName'",
  );
  demand(
    typeof body.description === 'string',
    "The 'entity.managedZone.description' parameter is required but was missing.",
  );
  const path = `${zonesOf(call)}/${body.name}`;
  if (resources.find(path)) throw alreadyExists(path);
  for (const { networkUrl } of body.privateVisibilityConfig?.networks ?? []) {
    demand(
      networkUrl?.startsWith('https://') &&
        resources.find(pathOfLink(networkUrl)),
      `Invalid value for 'networkUrl': '${networkUrl}'`,
    );
    call.need('dns.networks.bindPrivateDNSZone', projectOf(networkUrl));
    const rival = resources
      .list(zonesOf(call))
      .find(
        zone =>
          zone.dnsName === body.dnsName &&
          zone.privateVisibilityConfig?.networks.some(
            (each: Json) => each.networkUrl === networkUrl,
          ),
      );
    demand(
      !rival,
      `The network already has the zone '${rival?.name}' for ${body.dnsName}`,
    );
  }
  const nameServers = ['ns.example.net.'];
  for (const [type, rrdatas] of Object.entries({
    NS: nameServers,
    SOA: [`${nameServers[0]} hostmaster.example.net. 1 21600 3600 259200 300`],
  })) {
    const record = { name: body.dnsName, type, ttl: 21600, rrdatas };
    resources.put(recordPath(path, record), record);
  }
  return resources.put(path, {
    visibility: 'public',
    ...body,
    id: newId(),
    creationTime: now(),
    nameServers,
  });
}

function deleteZone(call: Call): void {
  const zone = zoneOf(call);
  const records = recordsOf(call);
  if (!records.every(record => isZonesOwn(zone, record))) {
    throw new GoogleError(
      400,
      'containerNotEmpty',
      `The resource named '${zone.name}' cannot be deleted because it is not empty`,
    );
  }
  for (const record of records)
    call.cloud.resources.remove(recordPath(zonePath(call), record));
  call.cloud.resources.remove(zonePath(call));
}

/** All of a change is made, or none of it. */
function change(call: Call, { additions = [], deletions = [] }: Json): void {
  const { resources } = call.cloud;
  const zone = zoneOf(call);
  const pathOf = (record: Json): string => recordPath(zonePath(call), record);
  demand(
    additions.length + deletions.length > 0,
    "The 'entity.change' parameter is required but was missing.",
  );
  for (const record of deletions) {
    call.need('dns.resourceRecordSets.delete', call.params.project);
    demand(
      !isZonesOwn(zone, record),
      'A zone must keep its NS and SOA records.',
    );
    if (!isEqual(essence(resources.get(pathOf(record))), essence(record))) {
      throw conditionNotMet(
        `Precondition not met for the deletion of '${record.name}'`,
      );
    }
  }
  for (const record of additions) {
    call.need('dns.resourceRecordSets.create', call.params.project);
    demand(
      `.${record.name}`.endsWith(`.${zone.dnsName}`),
      `Invalid value for the name '${record.name}' in ${zone.dnsName}`,
    );
    demand(
      record.rrdatas?.length && record.rrdatas.every(Boolean),
      `'${record.name}' has no data.`,
    );
    if (
      resources.find(pathOf(record)) &&
      !deletions.map(pathOf).includes(pathOf(record))
    ) {
      throw alreadyExists(`${record.name} (${record.type})`);
    }
  }
  for (const record of deletions) resources.remove(pathOf(record));
  for (const record of additions) resources.put(pathOf(record), record);
}

function changeOf(call: Call, id: string): Json {
  const found = call.cloud.notes.find(`${zonePath(call)}/changes/${id}`);
  if (!found) throw notFound(`changes/${id}`);
  const { dueAt, ...rest } = found;
  return { ...rest, id, status: dueAt <= Date.now() ? 'done' : 'pending' };
}

const recordOf = (call: Call): Json =>
  call.cloud.resources.get(recordPath(zonePath(call), call.params));

const having =
  ({ query }: Call, ...fields: string[]) =>
  (item: Json): boolean =>
    fields.every(
      field => !query.has(field) || query.get(field) === item[field],
    );

const zones = '/dns/v1/projects/{project}/managedZones';
export const dnsRoutes = routesOf('dns', [
  [`POST ${zones}`, 'dns.managedZones.create', createZone],
  [
    `GET ${zones}`,
    'dns.managedZones.list',
    call =>
      page(
        call,
        'managedZones',
        call.cloud.resources
          .list(zonesOf(call))
          .filter(having(call, 'dnsName')),
      ),
  ],
  [`GET ${zones}/{zone}`, 'dns.managedZones.get', zoneOf],
  [`DELETE ${zones}/{zone}`, 'dns.managedZones.delete', deleteZone],
  [
    `GET ${zones}/{zone}/rrsets`,
    'dns.resourceRecordSets.list',
    call => {
      demand(
        call.query.has('name') || !call.query.has('type'),
        'A type needs a name.',
      );
      return page(
        call,
        'rrsets',
        recordsOf(call).filter(having(call, 'name', 'type')),
      );
    },
  ],
  [
    `GET ${zones}/{zone}/rrsets/{name}/{type}`,
    'dns.resourceRecordSets.get',
    recordOf,
  ],
  [
    `POST ${zones}/{zone}/rrsets`,
    'dns.changes.create',
    call => {
      change(call, { additions: [call.body] });
      return call.body;
    },
  ],
  [
    `DELETE ${zones}/{zone}/rrsets/{name}/{type}`,
    'dns.changes.create',
    call => {
      change(call, { deletions: [recordOf(call)] });
      return {};
    },
  ],
  [
    `POST ${zones}/{zone}/changes`,
    'dns.changes.create',
    call => {
      change(call, call.body);
      const id = newId();
      call.cloud.notes.put(`${zonePath(call)}/changes/${id}`, {
        ...call.body,
        startTime: now(),
        dueAt: call.dueAt,
      });
      return changeOf(call, id);
    },
  ],
  [
    `GET ${zones}/{zone}/changes/{id}`,
    'dns.changes.get',
    call => changeOf(call, call.params.id),
  ],
]);
