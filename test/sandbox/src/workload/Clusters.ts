import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { TLSSocket } from 'node:tls';
import { stringify } from 'yaml';
import { apiService, type ApiService } from '../kubernetes/apiService';
import { issueToken, userOf } from '../kubernetes/credentials';
import { DataFolder } from '../kubernetes/DataFolder';
import { Store } from '../kubernetes/Store';
import { Table } from '../Table';
import type { Certificates } from './certificates';
import { nodes } from './nodes';
import type { NodeDescription, WorkloadCluster } from './types';
import { writeNodes } from './writeNodes';

interface Row {
  id: string;
  tokenSecret: string;
}

interface Options {
  url: string;
  certificates: Certificates;
  dataDir?: string;
}

const kubelets = 'system:kubelets';
const farFuture = Date.UTC(2100, 0);

function base64(text: string): string {
  return Buffer.from(text).toString('base64');
}

function certifiedUser(socket: TLSSocket): string | undefined {
  return socket.authorized
    ? String(socket.getPeerCertificate().subject.CN)
    : undefined;
}

/** The clusters behind one listener. Whoever gets into one has every right there. */
export class Clusters {
  private readonly options: Options;
  private readonly rows: Table<Row>;
  private readonly services = new Map<string, ApiService>();

  constructor(options: Options) {
    this.options = options;
    this.rows = new Table(options.dataDir, 'clusters');
    this.rows.all().forEach(row => this.serve(row));
  }

  names(): string[] {
    return [...this.services.keys()].sort();
  }

  serviceOf(name: string): ApiService | undefined {
    return this.services.get(name);
  }

  ensure(name: string): WorkloadCluster {
    const row = this.rowOf(name);
    const { ca, admin } = this.options.certificates;
    return {
      server: this.serverOf(row),
      ca,
      admin,
      kubeconfig: this.kubeconfig(row, {
        token: issueToken(row, 'admin', farFuture),
      }),
      certificateKubeconfig: this.kubeconfig(row, {
        'client-certificate-data': base64(admin.cert),
        'client-key-data': base64(admin.key),
      }),
    };
  }

  setNodes(name: string, described: NodeDescription[]): Promise<void> {
    const row = this.rowOf(name);
    const token = issueToken(row, kubelets, farFuture);
    return writeNodes(this.kubeconfig(row, { token }), described);
  }

  remove(name: string): void {
    this.services.get(name)?.dropWatches();
    this.services.delete(name);
    const folder = this.folderOf(name);
    if (folder) rmSync(folder, { recursive: true, force: true });
    this.rows.remove(name);
  }

  private rowOf(id: string): Row {
    return (
      this.rows.get(id) ??
      this.serve(
        this.rows.put({ id, tokenSecret: randomBytes(32).toString('hex') }),
      )
    );
  }

  private serve(row: Row): Row {
    const folder = this.folderOf(row.id);
    const service = apiService({
      store: new Store(folder ? new DataFolder(folder) : undefined),
      resources: [nodes],
      rulesOf: () => [{ apiGroups: ['*'], resources: ['*'], verbs: ['*'] }],
      version: { major: '1', minor: '31', gitVersion: 'v1.31.0+stand-in' },
      internalUser: kubelets,
      authenticate: request =>
        certifiedUser(request.socket as TLSSocket) ??
        userOf(row, request.get('Authorization')),
    });
    this.services.set(row.id, service);
    return row;
  }

  private folderOf(name: string): string | undefined {
    const { dataDir } = this.options;
    return dataDir && join(dataDir, `objects-${encodeURIComponent(name)}`);
  }

  private serverOf({ id }: Row): string {
    return `${this.options.url}/clusters/${encodeURIComponent(id)}`;
  }

  private kubeconfig(row: Row, user: object): string {
    const name = row.id;
    const cluster = {
      server: this.serverOf(row),
      'certificate-authority-data': base64(this.options.certificates.ca.cert),
    };
    return `# For a stand-in for a cluster. It has nodes and nothing else.\n${stringify(
      {
        apiVersion: 'v1',
        kind: 'Config',
        'current-context': name,
        clusters: [{ name, cluster }],
        contexts: [{ name, context: { cluster: name, user: name } }],
        users: [{ name, user }],
      },
      { lineWidth: 0 },
    )}`;
  }
}
