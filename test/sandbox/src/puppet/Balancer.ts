import { DataFolder } from '../kubernetes/DataFolder';
import { ControlPlane } from './ControlPlane';

const firstUnprivilegedPort = 1024;

/** The site's control-plane URLs: those held ready, and those that users chose. */
export class Balancer {
  readonly planes: ControlPlane[] = [];
  /** Held ready for the target to offer. */
  readonly offered: string[] = [];
  readonly #dataDir: string;
  readonly #folder: DataFolder;

  private constructor(dataDir: string) {
    this.#dataDir = dataDir;
    this.#folder = new DataFolder(dataDir);
  }

  static async open(dataDir: string, count: number): Promise<Balancer> {
    const balancer = new Balancer(dataDir);
    const ports = balancer.#folder.read<number[]>('ports') ?? [];
    for (let index = 0; index < Math.max(count, ports.length); index++) {
      const plane = await ControlPlane.open(dataDir, ports[index]);
      balancer.planes.push(plane);
      if (index < count) balancer.offered.push(plane.url);
    }
    balancer.#save();
    return balancer;
  }

  find(url: string): ControlPlane | undefined {
    return this.planes.find(plane => plane.url === URL.parse(url)?.origin);
  }

  /** Opens the URL's port unless it is open. */
  async claim(url: string): Promise<ControlPlane> {
    const known = this.find(url);
    if (known) return known;
    const port = Number(/^https:\/\/127\.0\.0\.1:(\d+)\/?$/.exec(url)?.[1]);
    if (!(port >= firstUnprivilegedPort))
      throw new Error(
        `The stand-in serves only https://127.0.0.1:<port>, from port ${firstUnprivilegedPort} upward.`,
      );
    const plane = await ControlPlane.open(this.#dataDir, port);
    if (plane.port !== port) {
      await plane.stop();
      throw new Error(`Another program has the port ${port}.`);
    }
    this.planes.push(plane);
    this.#save();
    return plane;
  }

  async stop(): Promise<void> {
    await Promise.all(this.planes.map(plane => plane.stop()));
  }

  #save(): void {
    this.#folder.write(
      'ports',
      this.planes.map(({ port }) => port),
    );
  }
}
