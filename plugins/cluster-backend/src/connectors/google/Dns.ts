import type { MethodOptions } from 'googleapis-common';
import { z } from 'zod';
import type { Call, Caller } from './Caller';
import { unlessRefused } from './errors';
import { libraries } from './libraries';

const zoneSchema = z.object({
  name: z.string(),
  /** Ends in a dot. */
  dnsName: z.string(),
  description: z.string().default(''),
  visibility: z.string().default('public'),
  labels: z.record(z.string(), z.string()).optional(),
  privateVisibilityConfig: z
    .object({
      networks: z.array(z.object({ networkUrl: z.string() })).default([]),
    })
    .optional(),
});

/** Loose, since a deletion must repeat every field of the stored set. */
const recordSetSchema = z.looseObject({
  name: z.string(),
  type: z.string(),
  ttl: z.number().optional(),
  rrdatas: z.array(z.string()).default([]),
});

const pageSchema = z.object({
  managedZones: z.array(zoneSchema).default([]),
  rrsets: z.array(recordSetSchema).default([]),
  nextPageToken: z.string().optional(),
});

const changeSchema = z.object({ id: z.string(), status: z.string() });

export type Zone = z.infer<typeof zoneSchema>;
export type RecordSet = z.infer<typeof recordSetSchema>;

type Page = z.infer<typeof pageSchema>;

export interface ZoneRef {
  project: string;
  name: string;
}

/** Cloud DNS, through the request builder that Google's generated clients share. */
export class Dns {
  constructor(private readonly caller: Caller) {}

  async zone({ project, name }: ZoneRef): Promise<Zone | undefined> {
    const call = { project, what: `read the DNS zone ${name}` };
    const zone = await unlessRefused(
      this.#send({ ...call, kind: 'read' }, 'GET /{zone}', { zone: name }),
      404,
    );
    return zoneSchema.optional().parse(zone);
  }

  async zones(project: string, dnsName?: string): Promise<Zone[]> {
    const pages = await this.#pages(project, 'list DNS zones', '', { dnsName });
    return pages.flatMap(page => page.managedZones);
  }

  async createZone(
    { project, name }: ZoneRef,
    zone: Omit<Zone, 'name'>,
  ): Promise<void> {
    const what = `create the DNS zone ${name}`;
    await this.#send({ project, what, kind: 'create' }, 'POST ', {
      requestBody: { ...zone, name },
    });
  }

  /** It must hold only its own NS and SOA. What is gone already counts as deleted. */
  async deleteZone({ project, name }: ZoneRef): Promise<void> {
    const call = { project, what: `delete the DNS zone ${name}` };
    await unlessRefused(
      this.#send({ ...call, kind: 'write' }, 'DELETE /{zone}', { zone: name }),
      404,
    );
  }

  /** All of them, or those of one name, which ends in a dot. None if the zone is gone. */
  async records(zone: ZoneRef, name?: string): Promise<RecordSet[]> {
    const what = `list the records of the DNS zone ${zone.name}`;
    const params = { zone: zone.name, name };
    const pages = await unlessRefused(
      this.#pages(zone.project, what, '/{zone}/rrsets', params),
      404,
    );
    return (pages ?? []).flatMap(page => page.rrsets);
  }

  /** All or nothing. A deletion must equal the stored set. */
  async change(
    { project, name: zone }: ZoneRef,
    requestBody: { additions?: RecordSet[]; deletions?: RecordSet[] },
  ): Promise<void> {
    const what = `change records of the DNS zone ${zone}`;
    const started = changeSchema.parse(
      await this.#send(
        { project, what, kind: 'create' },
        'POST /{zone}/changes',
        { zone, requestBody },
      ),
    );
    await this.caller.poll(
      what,
      started,
      ({ status }) => status === 'done',
      async () =>
        changeSchema.parse(
          await this.#send(
            { project, what, kind: 'read' },
            'GET /{zone}/changes/{id}',
            { zone, id: started.id },
          ),
        ),
    );
  }

  #send(
    call: Omit<Call, 'api'>,
    route: string,
    params: object,
  ): Promise<unknown> {
    return this.caller.send({ ...call, api: 'dns' }, options =>
      request(route, { ...params, project: call.project }, options),
    );
  }

  async #pages(
    project: string,
    what: string,
    path: string,
    params: object,
  ): Promise<Page[]> {
    const pages = await this.caller.pages<Partial<Page>>(
      { api: 'dns', project, what },
      (pageToken, options) =>
        request(`GET ${path}`, { ...params, project, pageToken }, options),
    );
    return pages.map(page => pageSchema.parse(page));
  }
}

/** `route` is a method and a path below the project's zones. */
async function request<Data>(
  route: string,
  params: object,
  options: MethodOptions,
): Promise<{ data: Data }> {
  const { createAPIRequest } = libraries.common();
  const [method, path] = route.split(' ');
  const url = `${options.rootUrl}dns/v1/projects/{project}/managedZones${path}`;
  const pathParams = url.match(/(?<=\{)\w+/g) ?? [];
  return createAPIRequest<Data>({
    options: { ...options, url, method },
    params,
    pathParams,
    requiredParams: pathParams,
    context: { _options: {} },
  });
}
