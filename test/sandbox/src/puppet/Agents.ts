import { attempt, isError, memoize, sortBy } from 'lodash';
import type { HostedRepository } from '../git/HostedRepository';
import type { Balancer } from './Balancer';
import { type Catalog, compile, type ServerCatalog } from './compile';
import type { ControlPlane } from './ControlPlane';
import { Environment } from './Environment';
import type { Eyaml } from './Eyaml';
import type { PuppetFaults, RunReport } from './types';

type Outcome = Omit<RunReport, 'certname'>;

interface Deployment {
  environment: Environment;
  catalogOf(certname: string): Catalog | Error;
}

function isSameCertificate(one: string, other?: string): boolean {
  return one.trim() === other?.trim();
}

/** Stands in for r10k, the Puppet server and the agent of every host that has a file. */
export class Agents {
  faults: PuppetFaults = {};
  readonly #repository: HostedRepository;
  readonly #eyaml: Eyaml;
  readonly #balancer: Balancer;
  #deployed?: Deployment;

  constructor(repository: HostedRepository, eyaml: Eyaml, balancer: Balancer) {
    this.#repository = repository;
    this.#eyaml = eyaml;
    this.#balancer = balancer;
  }

  async run(named: string[]): Promise<RunReport[]> {
    const { environment, catalogOf } = this.#deploy();
    const { heldHosts = [] } = this.faults;
    const isFree = (certname: string): boolean =>
      !heldHosts.includes('*') && !heldHosts.includes(certname);
    const certnames =
      named.length > 0 ? named : environment.certnames().filter(isFree);
    const isServer = (certname: string): boolean =>
      'etcdMembers' in catalogOf(certname);

    const reports: RunReport[] = [];
    for (const certname of sortBy(certnames, name => !isServer(name))) {
      const outcome = await this.#apply(certname, catalogOf(certname)).catch(
        (failure): Outcome => ({ state: 'failed', cause: failure.message }),
      );
      reports.push({ certname, ...outcome });
    }
    this.#balancer.planes.forEach(plane => plane.objects?.schedule());
    return reports;
  }

  #deploy(): Deployment {
    const repository = this.#repository;
    const commit = repository.text(['rev-parse', repository.branch]);
    if (this.#deployed?.environment.commit !== commit) {
      const environment = new Environment(repository, commit, this.#eyaml);
      this.#deployed = {
        environment,
        catalogOf: memoize((certname: string) =>
          attempt(() => compile(environment, certname)),
        ),
      };
    }
    return this.#deployed;
  }

  async #apply(certname: string, catalog: Catalog | Error): Promise<Outcome> {
    if (isError(catalog)) throw catalog;
    switch (catalog.role) {
      case 'server':
        return this.#runServer(certname, catalog);
      case 'node':
        return this.#runNode(certname, catalog);
      case 'absent':
        for (const plane of this.#balancer.planes) {
          if (plane.objects?.hasNode(certname))
            plane.objects.report(certname, false);
          plane.removeServer(certname);
        }
        return { state: 'stopped' };
      default:
        // As with the module, taking a host's data away stops nothing.
        return { state: 'idle' };
    }
  }

  async #runServer(certname: string, catalog: ServerCatalog): Promise<Outcome> {
    const plane = await this.#balancer.claim(catalog.url);
    if (catalog.ca && !isSameCertificate(catalog.ca.cert, plane.caCert))
      this.#takeOver(plane);
    await plane.addServer(certname, catalog);
    if (catalog.secret) plane.objects?.setTokenSecret(catalog.secret);
    if (catalog.isNode) this.#report(plane, certname, catalog.version);
    return plane.isUp
      ? { state: 'running' }
      : { state: 'waiting', cause: 'etcd has no quorum.' };
  }

  /** A URL passes to a new cluster once no data names the old one's CA. */
  #takeOver(plane: ControlPlane): void {
    const { catalogOf } = this.#deploy();
    const isWanted = plane.servers.map(catalogOf).some(catalog => {
      if (!('etcdMembers' in catalog)) return false;
      return !catalog.ca || isSameCertificate(catalog.ca.cert, plane.caCert);
    });
    if (isWanted) throw new Error(`Another cluster answers at ${plane.url}.`);
    plane.servers.forEach(server => plane.removeServer(server));
  }

  async #runNode(
    certname: string,
    catalog: Extract<Catalog, { role: 'node' }>,
  ): Promise<Outcome> {
    const { url, token, caCert, version } = catalog;
    const waiting = (cause: string): Outcome => ({ state: 'waiting', cause });
    const plane = this.#balancer.find(url);
    if (!plane?.objects || !plane.isUp)
      return waiting(`Nothing answers at ${url}.`);
    if (caCert && !isSameCertificate(caCert, plane.caCert))
      return waiting("The API's certificate is from another CA.");
    // A kubelet that has joined has a client certificate, and no more need of the token.
    if (!plane.objects.hasNode(certname)) {
      if (!token || token !== plane.objects.token())
        return waiting('The API refuses its token.');
      if (catalog.asksForCertificate)
        await plane.objects.requestCertificate(certname);
    }
    this.#report(plane, certname, version);
    return { state: 'running' };
  }

  #report(plane: ControlPlane, certname: string, version: string): void {
    const isSick = this.faults.sickHosts?.includes(certname);
    plane.objects?.report(certname, !isSick, version);
  }
}
