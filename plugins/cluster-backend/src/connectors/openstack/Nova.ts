import { compact } from 'lodash';
import { z } from 'zod';
import { unlessRefused } from './errors';
import { Service, type ServiceOptions } from './Service';

const flavorSchema = z.object({
  id: z.string(),
  name: z.string(),
  vcpus: z.number(),
  /** MiB. */
  ram: z.number(),
  /** GiB. */
  disk: z.number(),
});

export type Flavor = z.infer<typeof flavorSchema>;

const serverSchema = z.object({
  id: z.string(),
  name: z.string(),
  status: z.string(),
  flavor: z.object({ id: z.string().optional() }),
  metadata: z.record(z.string(), z.string()).default({}),
  /** By the network's name. */
  addresses: z
    .record(z.string(), z.array(z.object({ addr: z.string() })))
    .default({}),
  /** Null if it has never run. */
  'OS-SRV-USG:launched_at': z.string().nullish(),
  fault: z.object({ message: z.string() }).nullish(),
});

export type Server = z.infer<typeof serverSchema>;

/** A limit of -1 is none. */
const limitsSchema = z.object({
  maxTotalInstances: z.number(),
  totalInstancesUsed: z.number(),
  maxTotalCores: z.number(),
  totalCoresUsed: z.number(),
  maxTotalRAMSize: z.number(),
  totalRAMUsed: z.number(),
});

const zoneSchema = z.object({
  zoneName: z.string(),
  zoneState: z.object({ available: z.boolean() }),
});

interface NewServer {
  name: string;
  flavorId: string;
  imageId: string;
  portId: string;
  metadata: Record<string, string>;
  zone?: string;
  /** Boots from a volume of this size, which goes with the server. */
  volumeGiB?: number;
  keyName?: string;
  userData?: string;
}

/** Asks for no microversion, so that every cloud answers as 2.1 does. */
export class Nova {
  readonly #service: Service;

  constructor(options: ServiceOptions) {
    this.#service = new Service({ name: 'Nova', type: 'compute' }, options);
  }

  flavors(): Promise<Flavor[]> {
    return this.#service.list(['flavors', 'detail'], 'flavors', flavorSchema);
  }

  servers(): Promise<Server[]> {
    return this.#service.list(['servers', 'detail'], 'servers', serverSchema);
  }

  /** The names of the signed-in user's. */
  keyPairs(): Promise<string[]> {
    return this.#service.list(
      ['os-keypairs'],
      'keypairs',
      z
        .object({ keypair: z.object({ name: z.string() }) })
        .transform(({ keypair }) => keypair.name),
    );
  }

  /** The names of those that are available. */
  async zones(): Promise<string[]> {
    const zones = await this.#service.list(
      ['os-availability-zone'],
      'availabilityZoneInfo',
      zoneSchema,
    );
    return zones
      .filter(zone => zone.zoneState.available)
      .map(zone => zone.zoneName);
  }

  /** Resolves to nothing where the cloud does not show them. */
  async limits(): Promise<z.infer<typeof limitsSchema> | undefined> {
    const limits = await unlessRefused(
      this.#service.call(
        { method: 'GET', path: ['limits'] },
        'limits',
        z.object({ absolute: limitsSchema }),
      ),
      403,
    );
    return limits?.absolute;
  }

  /** Resolves to its id, long before it runs. */
  async createServer(server: NewServer): Promise<string> {
    const { imageId, volumeGiB, userData } = server;
    const encoded = userData && Buffer.from(userData).toString('base64');
    const disk = volumeGiB
      ? {
          block_device_mapping_v2: [
            {
              boot_index: 0,
              uuid: imageId,
              source_type: 'image',
              destination_type: 'volume',
              volume_size: volumeGiB,
              delete_on_termination: true,
            },
          ],
        }
      : { imageRef: imageId };
    const body = {
      server: {
        name: server.name,
        flavorRef: server.flavorId,
        networks: [{ port: server.portId }],
        metadata: server.metadata,
        availability_zone: server.zone,
        key_name: server.keyName,
        user_data: encoded,
        ...disk,
      },
    };
    const { id } = await this.#service.call(
      { method: 'POST', path: ['servers'], body, secrets: compact([encoded]) },
      'server',
      z.object({ id: z.string() }),
    );
    return id;
  }

  deleteServer(id: string): Promise<void> {
    return this.#service.remove(['servers', id]);
  }
}
