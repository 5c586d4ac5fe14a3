import { generateKeyPairSync } from 'node:crypto';
import { Router } from 'express';
import { isEmpty, omit, pick, sortBy } from 'lodash';
import { connectServers } from './connectServers';
import { glanceRouter } from './glance';
import type { Validate } from './http';
import { Compute } from './nova/Compute';
import { KeyPairs } from './nova/KeyPairs';
import { novaRouter } from './nova/novaRouter';
import { Ports } from './nova/Ports';
import { existingServers, keyPairName, quotas } from './seed';
import { Session, type Login } from './Session';
import type { Traffic } from './Traffic';
import type { Access, Named, OpenStack, Quotas, Snapshot, User } from './types';

interface Options {
  dataDir?: string;
  buildMs: number;
  pageSize: number;
  validate: Validate;
  traffic: Traffic;
  access: Access;
  adminAccess: Login;
}

function sshPublicKey(): string {
  const { x = '' } = generateKeyPairSync('ed25519').publicKey.export({
    format: 'jwk',
  });
  const blob = Buffer.concat([
    Buffer.from('\0\0\0\x0bssh-ed25519\0\0\0\x20'),
    Buffer.from(x, 'base64url'),
  ]);
  return `ssh-ed25519 ${blob.toString('base64')}`;
}

/** Nova and Glance, and a test's view of the project. They reach Neutron through its API alone. */
export class ComputeServices {
  readonly router: Router;
  private readonly options: Options;
  private readonly session: Session;
  private readonly compute: Compute;
  private readonly keyPairs: KeyPairs;

  constructor(options: Options) {
    const { dataDir, buildMs, pageSize, validate, traffic } = options;
    this.options = options;
    this.session = new Session(options.access);
    const ports = new Ports(this.session);
    const faults = (): Traffic['faults'] => traffic.faults;
    this.compute = new Compute({ dataDir, ports, faults });
    this.compute.buildMs = buildMs;
    this.keyPairs = new KeyPairs(dataDir);
    const parts = { compute: this.compute, keyPairs: this.keyPairs, ports };
    this.router = Router()
      .use(
        '/compute',
        traffic.to('compute'),
        novaRouter(validate, parts, pageSize),
      )
      .use('/image', traffic.to('image'), glanceRouter(validate, pageSize));
  }

  /** Gives a new project its existing servers at once, and `user` a key pair. */
  async seed(user: User): Promise<void> {
    const { access } = this.options;
    await new Session({ ...access, ...user }).call(
      'compute',
      'POST',
      '/os-keypairs',
      { keypair: { name: keyPairName, public_key: sshPublicKey() } },
    );
    const servers = connectServers(access);
    this.compute.buildMs = 0;
    await Promise.all(existingServers.map(server => servers.create(server)));
    this.compute.buildMs = this.options.buildMs;
  }

  controls(): Pick<
    OpenStack,
    'access' | 'servers' | 'snapshot' | 'setQuotas' | 'setFaults'
  > {
    const { access, traffic } = this.options;
    return {
      access,
      servers: connectServers(access),
      snapshot: () => this.snapshot(),
      setQuotas: limits => this.setQuotas(limits),
      setFaults(faults): void {
        traffic.faults = { ...faults };
      },
    };
  }

  stop(): void {
    this.compute.stop();
  }

  private async setQuotas(limits: Quotas): Promise<void> {
    const { access, adminAccess } = this.options;
    const ofCompute = Object.keys(quotas.compute);
    this.compute.setLimits(pick(limits, ofCompute));
    const quota = omit(limits, ofCompute);
    if (isEmpty(quota)) return;
    await new Session(adminAccess).call(
      'network',
      'PUT',
      `/v2.0/quotas/${access.projectId}`,
      { quota },
    );
  }

  private async snapshot(): Promise<Snapshot> {
    type Item = Record<string, string> & { tags?: string[] };
    const named = (items: Item[], by: string = 'name'): Named[] =>
      sortBy(
        items.map(item => ({
          id: item.id,
          name: item[by],
          tags: sortBy(item.tags),
        })),
        ['name', 'id'],
      );
    const list = (collection: string): Promise<Item[]> =>
      this.session.list(
        'network',
        `/v2.0/${collection.replaceAll('_', '-')}`,
        collection,
      );
    const servers: Item[] = await this.session.list(
      'compute',
      '/servers/detail',
      'servers',
    );
    return {
      // A deletion ends by itself, which would look like a later write.
      servers: named(
        servers.filter(
          server => server['OS-EXT-STS:task_state'] !== 'deleting',
        ),
      ),
      ports: named(await list('ports')),
      floatingIps: named(await list('floatingips'), 'floating_ip_address'),
      securityGroups: named(await list('security_groups')),
      securityGroupRules: named(
        await list('security_group_rules'),
        'security_group_id',
      ),
      keyPairs: sortBy(this.keyPairs.names()),
    };
  }
}
