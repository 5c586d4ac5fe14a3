import { randomBytes, randomUUID } from 'node:crypto';
import { get, times } from 'lodash';
import { parse, stringify } from 'yaml';
import { z } from 'zod';
import { dayMs, newRequest, newSigner, sign } from './certificates';
import { installConfigSchema, stateFile } from './createManifests';
import type { Blueprint, Files, Run } from './types';

const stateSchema = z.object({ id: z.string(), config: installConfigSchema });
const version = '3.2.0';

function ignitionFile(path: string, text: string): object {
  const data = Buffer.from(text).toString('base64');
  const source = `data:text/plain;charset=utf-8;base64,${data}`;
  return { path: `/opt/openshift/${path}`, contents: { source } };
}

function routersOf(files: Files): Blueprint['routers'] {
  const read = (name: string, path: string): unknown =>
    get(parse(files[`manifests/${name}`] ?? ''), path);
  const strategy = read(
    'cluster-ingress-default-ingresscontroller.yaml',
    'spec.endpointPublishingStrategy.type',
  );
  if (strategy !== 'HostNetwork') return undefined;
  return read('cluster-scheduler-02-config.yml', 'spec.mastersSchedulable')
    ? 'master'
    : 'worker';
}

/**
 * The folder after `create ignition-configs`. Its kubeconfig names the stand-in's
 * own address where the real one names `api.<domain>`, and so leads the portal there.
 */
export async function createIgnition(
  { files, release }: Run,
  api: { url: string; ca: string },
  certificatesEndAt: number,
): Promise<{ files: Files; blueprint: Blueprint }> {
  const { id, config } = stateSchema.parse(JSON.parse(files[stateFile]));
  const { name } = config.metadata;
  const { projectID, networkProjectID, region, network } = config.platform.gcp;
  const domain = `${name}.${config.baseDomain.replace(/\.$/, '')}`;
  const inTenYears = Date.now() + 3650 * dayMs;
  const [signer, kubeletSigner, admin] = await Promise.all([
    newSigner('admin-kubeconfig-signer', inTenYears),
    newSigner('kubelet-signer', certificatesEndAt),
    newRequest('system:admin', 'system:masters'),
  ]);

  const carried = {
    ...files,
    'tls/admin-kubeconfig-ca-bundle.crt': signer.cert,
    'tls/kubelet-signer.crt': kubeletSigner.cert,
    'tls/kubelet-signer.key': kubeletSigner.key,
  };
  const pointer = (role: string): string => {
    const source = `https://api-int.${domain}:22623/config/${role}`;
    const authority = { source: `data:text/plain;base64,${btoa(signer.cert)}` };
    const security = { tls: { certificateAuthorities: [authority] } };
    return JSON.stringify({
      ignition: { version, config: { merge: [{ source }] }, security },
    });
  };
  const ignition = {
    bootstrap: JSON.stringify({
      ignition: { version },
      storage: {
        files: Object.entries(carried).map(entry => ignitionFile(...entry)),
      },
    }),
    master: pointer('master'),
    worker: pointer('worker'),
  };
  const cluster = {
    server: `${api.url}/${id}`,
    'certificate-authority-data': btoa(api.ca),
  };
  const user = {
    'client-certificate-data': btoa(
      await sign(signer, admin.request, inTenYears),
    ),
    'client-key-data': btoa(admin.key),
  };
  const kubeconfig = {
    'current-context': 'admin',
    contexts: [{ name: 'admin', context: { cluster: name, user: 'admin' } }],
    clusters: [{ name, cluster }],
    users: [{ name: 'admin', user }],
  };

  return {
    files: {
      [stateFile]: files[stateFile],
      'bootstrap.ign': ignition.bootstrap,
      'master.ign': ignition.master,
      'worker.ign': ignition.worker,
      'metadata.json': JSON.stringify({
        clusterName: name,
        clusterID: randomUUID(),
        infraID: id,
        gcp: { projectID, region, networkProjectID },
      }),
      'auth/kubeconfig': stringify(kubeconfig, { lineWidth: 0 }),
      'auth/kubeadmin-password': times(4, () =>
        randomBytes(3).toString('hex').slice(1),
      ).join('-'),
    },
    blueprint: {
      id,
      name,
      domain,
      release,
      project: projectID,
      hostProject: networkProjectID ?? projectID,
      region,
      network,
      masters: config.controlPlane.replicas,
      routers: routersOf(files),
      ignition,
      certificatesEndAt,
      signer,
      phase: 'waiting',
    },
  };
}
