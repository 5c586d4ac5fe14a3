import { InputError, NotAllowedError } from '@backstage/errors';
import {
  loadSignIn,
  OpenStackClient,
  type SignIn,
} from '../../connectors/openstack';
import { absolutePath, readText } from '../../connectors/openstack/files';
import type { TargetContext } from '../provider';
import type { TargetRecords } from '../records';
import type { Config } from './config';
import { RkeProgram } from './RkeProgram';

/** One target: a project, and the program that builds clusters in it. Its files are read at each use, since they rotate. */
export class Site {
  readonly cloud: OpenStackClient;
  readonly rke: RkeProgram;
  readonly records: TargetRecords;
  readonly allowedServers: string[];

  constructor(
    readonly config: Config,
    { readOnly, records, allowedServers }: TargetContext,
  ) {
    this.cloud = new OpenStackClient(config.openstack, { readOnly });
    this.rke = new RkeProgram(config.binary, config.versions);
    this.records = records;
    this.allowedServers = allowedServers;
    // A file that cannot be used shows now, and not in the middle of a run.
    this.signIn();
    this.sshKey();
    this.userData();
  }

  signIn(): SignIn {
    return loadSignIn(this.config.clusterCredentials);
  }

  sshKey(): string {
    const file = absolutePath(this.config.ssh.keyFile);
    const key = readText('SSH key', file);
    if (!key.includes('PRIVATE KEY-----')) {
      throw new InputError(`The SSH key ${file} is not a private key.`);
    }
    return key;
  }

  userData(): string | undefined {
    const file = this.config.userDataFile;
    return file && readText('user data', absolutePath(file));
  }

  /** The cloud's client refuses its own writes, but `rke` goes around it. */
  assertWritable(): void {
    if (this.cloud.readOnly) {
      throw new NotAllowedError('This target is read-only.');
    }
  }
}
