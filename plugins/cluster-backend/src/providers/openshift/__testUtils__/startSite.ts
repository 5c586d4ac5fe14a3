import type { Operation } from '@slipway/plugin-cluster-common';
import { gcpWorld, startGcp, startOpenShift } from '@slipway/sandbox';
import { merge } from 'lodash';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openShiftProvider } from '..';
import {
  converge,
  listClusters,
  planIntent,
  runSteps,
} from '../../shared/__testUtils__/drive';
import {
  memoryRecords,
  type TestContext,
} from '../../shared/__testUtils__/memoryRecords';
import { requireInstallation } from '../installer';

export function specOf(installConfig: object = {}) {
  const config = {
    baseDomain: gcpWorld.publicZone.domain,
    credentialsMode: 'Passthrough',
    compute: [{ name: 'worker', replicas: 2 }],
    platform: {
      gcp: {
        region: gcpWorld.region,
        network: gcpWorld.network,
        controlPlaneSubnet: gcpWorld.controlPlaneSubnet.name,
        computeSubnet: gcpWorld.computeSubnet.name,
      },
    },
  };
  return {
    installConfig: merge(config, installConfig),
    sourceRanges: {
      api: ['192.0.2.0/24'],
      ingress: ['0.0.0.0/0'],
      ssh: ['192.0.2.10/32'],
    },
  };
}

export function scaledTo(replicas: number) {
  return { installConfig: { compute: [{ name: 'worker', replicas }] } };
}

export function stepIdsOf(operation: Operation) {
  const steps = openShiftProvider.declaration.operations[operation]!;
  return steps.map(({ id }) => id);
}

/** The stand-ins for Google Cloud and the installer, and a target with one account for each project. */
export async function startSite(start = startGcp) {
  const folder = mkdtempSync(join(tmpdir(), 'slipway-openshift-'));
  const gcp = await start({ operationMs: 0 });
  const installer = await startOpenShift({ gcp, folder, paceMs: 5 });
  const keyFileOf = (account: 'service' | 'host') => {
    const file = join(folder, `${account}.json`);
    writeFileSync(file, JSON.stringify(gcp.keys[account]));
    return file;
  };
  return {
    gcp,
    installer,
    config: {
      ...installer.config,
      google: {
        serviceProject: gcpWorld.serviceProject,
        hostProject: gcpWorld.hostProject,
        keyFile: keyFileOf('service'),
        hostKeyFile: keyFileOf('host'),
        endpoints: gcp.url,
      },
      regions: [gcpWorld.region],
      publicZone: { name: gcpWorld.publicZone.name },
      reachesVpc: true,
    },
    async stop() {
      await installer.stop();
      rmSync(folder, { recursive: true });
      await gcp.stop();
    },
  };
}

export type TestSite = Awaited<ReturnType<typeof startSite>>;

/** Stands in for the core. Every call connects anew, as another replica would. */
export function driverOf({ config, gcp }: TestSite) {
  const records = memoryRecords();
  const connect = () =>
    openShiftProvider.connect(openShiftProvider.configSchema.parse(config), {
      readOnly: false,
      allowedServers: [],
      records,
    });
  const plan = (intent: any) =>
    planIntent(connect(), intent, {
      id: records.clusters.get(intent.name)?.id,
    });
  const errorsIn = ({ findings }: Awaited<ReturnType<typeof plan>>) =>
    findings.filter(({ severity }) => severity === 'error');
  const observe = async (name: string) =>
    (await listClusters(connect())).find(each => each.name === name);
  const infraIdOf = async (name: string) =>
    (await requireInstallation(records.clusters.get(name)!.secrets)).infraId;

  async function begin(intent: any) {
    const planned = await plan(intent);
    expect(errorsIn(planned)).toEqual([]);
    Object.assign(records.clusters.get(intent.name) ?? {}, { isIdle: false });
    return records.begin(planned);
  }

  /** As when a request has failed or was cancelled. */
  function abandon({ cluster }: TestContext) {
    Object.assign(cluster, { isIdle: true });
  }

  async function finish(context: TestContext) {
    const { plan: planned, cluster } = context;
    const { operation } = planned.intent;
    const results = await runSteps(connect(), stepIdsOf(operation), context);
    cluster.spec = connect().approvedSpec({
      plan: planned,
      results,
      previous: cluster.spec,
    });
    if (operation !== 'delete') await converge(connect(), planned, results);
    return context;
  }

  /** Both projects, with the named clusters' random ids replaced, so that two runs compare. */
  async function resources(...names: string[]) {
    const aliases: Record<string, string> = {};
    for (const name of names) {
      aliases[await infraIdOf(name)] = `<${name}>`;
      aliases[records.clusters.get(name)!.id] = `<id of ${name}>`;
    }
    return gcp.snapshot(aliases);
  }

  return {
    connect,
    plan,
    begin,
    abandon,
    finish,
    observe,
    infraIdOf,
    resources,
    carryOut: async (intent: any) => finish(await begin(intent)),
    errorsOf: async (intent: any) => errorsIn(await plan(intent)),
  };
}

export type Driver = ReturnType<typeof driverOf>;
