import { ConflictError } from '@backstage/errors';
import type { JsonObject } from '@backstage/types';
import type { RancherSpec } from '@slipway/plugin-cluster-common/internal';
import { isEqual, mapValues, merge, pickBy } from 'lodash';
import type { StepContext } from '../../provider';
import { markAnnotation } from '../../shared/mark';
import {
  controllerSecret,
  writeManifests,
} from '../../shared/openstack/cloudProvider';
import { cloudOptionsOf, controllerSecretKey } from '../manifests';
import { type Cluster, clusterType, isMadeFor, metadataOf } from '../objects';
import { secretNamesOf } from '../secrets';
import type { Site, Surroundings } from '../Site';

/**
 * Writes the objects that a Cluster names. The Cluster owns each, so Kubernetes
 * removes them once it is gone, and not while Rancher still needs the
 * credential to delete the servers.
 */
export class Dependents {
  readonly #site: Site;
  readonly #step: StepContext;
  readonly #cluster: Cluster;

  constructor(site: Site, step: StepContext, cluster: Cluster) {
    this.#site = site;
    this.#step = step;
    this.#cluster = cluster;
  }

  /** For the node driver. */
  async writeCredential(): Promise<void> {
    const { password, applicationCredentialSecret } = this.#site.signIn();
    await this.#writeSecret(
      secretNamesOf(this.#cluster).credential,
      { 'provisioning.cattle.io/driver': 'openstack' },
      {
        'openstackcredentialConfig-password': password,
        'openstackcredentialConfig-applicationCredentialSecret':
          applicationCredentialSecret,
      },
    );
  }

  /** Rancher puts it on the control plane's disks, where RKE2 applies it. */
  async writeCloudConfig(spec: RancherSpec): Promise<void> {
    const { metadata } = this.#cluster;
    const name = secretNamesOf(this.#cluster).cloudConfig;
    if (!name) {
      throw new ConflictError(
        `Someone has taken ${controllerSecretKey} out of the Cluster's machineSelectorFiles. Put it back, then retry.`,
      );
    }
    const secret = controllerSecret({
      options: cloudOptionsOf(spec),
      signIn: this.#site.signIn(),
    });
    await this.#writeSecret(
      name,
      { 'rke.cattle.io/object-authorized-for-clusters': metadata.name },
      { [controllerSecretKey]: writeManifests([secret]) },
    );
  }

  writeConfig(manifest: JsonObject, { configs }: Surroundings): Promise<void> {
    return this.#ensure(
      'OpenstackConfig',
      manifest,
      configs.get(metadataOf(manifest).name),
    );
  }

  /** Those that Slipway made, and that no pool names any more. */
  async removeUnusedConfigs({ configs }: Surroundings): Promise<void> {
    const { client, resources } = this.#site;
    const used = this.#cluster.pools.map(pool => pool.machineConfigRef.name);
    for (const [name, config] of configs) {
      if (used.includes(name) || !isMadeFor(config, this.#cluster)) continue;
      const { uid } = metadataOf(config);
      await this.#step.log(`Deleting the OpenstackConfig ${name}.`);
      await client.delete(resources.OpenstackConfig, { name, uid });
      await this.#step.forget({ kind: 'OpenstackConfig', id: uid });
    }
  }

  async #writeSecret(
    name: string,
    annotations: JsonObject,
    values: Record<string, string | undefined>,
  ): Promise<void> {
    const { client, resources } = this.#site;
    const { signal, log } = this.#step;
    const data = mapValues(pickBy(values), (value = '') =>
      Buffer.from(value).toString('base64'),
    );
    const existing = await client.get(resources.Secret, name, { signal });
    await this.#ensure(
      'Secret',
      {
        apiVersion: 'v1',
        kind: 'Secret',
        metadata: { name, annotations },
        data,
      },
      existing,
    );
    if (existing && !isEqual(existing.data, data)) {
      await log(`Updating the Secret ${name}.`);
      await client.replace(
        resources.Secret,
        name,
        { ...existing, data },
        { signal },
      );
    }
  }

  async #ensure(
    kind: 'Secret' | 'OpenstackConfig',
    manifest: JsonObject,
    existing?: JsonObject,
  ): Promise<void> {
    const { client, resources } = this.#site;
    const { clusterId, log, record } = this.#step;
    const { name } = metadataOf(manifest);
    if (existing && !isMadeFor(existing, this.#cluster)) {
      throw new ConflictError(
        `A ${kind} named ${name} already exists, and Slipway did not make it for this cluster. It was left alone.`,
      );
    }
    let object = existing;
    if (!object) {
      const owner = this.#cluster.metadata;
      const metadata = {
        annotations: { [markAnnotation]: clusterId },
        ownerReferences: [{ ...clusterType, name: owner.name, uid: owner.uid }],
      };
      await log(`Creating the ${kind} ${name}.`);
      object = await client.create(
        resources[kind],
        merge({}, manifest, { metadata }),
      );
    }
    await record({ kind, id: metadataOf(object).uid });
  }
}
