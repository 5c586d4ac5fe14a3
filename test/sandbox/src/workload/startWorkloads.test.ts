import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CoreV1Api, KubeConfig } from '@kubernetes/client-node';
import { connectWorkloads } from './connectWorkloads';
import { startWorkloads } from './startWorkloads';

const dataDir = mkdtempSync(join(tmpdir(), 'slipway-workloads-'));
const node = { name: 'a', kubeletVersion: 'v1.30.5', address: '10.20.0.10' };
const taints = [{ key: 'example.com/new', effect: 'NoSchedule' }];

async function nodesAt(kubeconfig: string) {
  const config = new KubeConfig();
  config.loadFromString(kubeconfig);
  return (await config.makeApiClient(CoreV1Api).listNode()).items;
}

describe('the stand-in clusters', () => {
  let workloads: Awaited<ReturnType<typeof startWorkloads>>;
  beforeAll(async () => {
    workloads = await startWorkloads({ dataDir });
  }, 30_000);
  afterAll(async () => {
    await workloads.stop();
    rmSync(dataDir, { recursive: true });
  });

  it('have exactly the nodes that another process last set', async () => {
    const remote = connectWorkloads(workloads.controlUrl);
    const { kubeconfig } = await remote.ensure('set');
    await remote.setNodes('set', [
      { ...node, taints, ready: false },
      { ...node, name: 'b' },
    ]);
    expect(await nodesAt(kubeconfig)).toMatchObject([
      { spec: { taints }, status: { conditions: [{ status: 'False' }] } },
      { metadata: { name: 'b' } },
    ]);

    await remote.setNodes('set', [{ ...node, providerID: 'openstack:///1' }]);
    await remote.setNodes('set', [{ ...node, providerID: 'openstack:///2' }]);
    const nodes = await nodesAt(kubeconfig);
    expect(nodes).toMatchObject([
      {
        spec: { providerID: 'openstack:///2' },
        status: { nodeInfo: { kubeletVersion: 'v1.30.5' } },
      },
    ]);
    expect(nodes[0].spec?.taints).toBeUndefined();
  });

  it("take a client certificate, but not another cluster's token", async () => {
    const one = await workloads.ensure('one');
    const other = await workloads.ensure('other');
    expect(await nodesAt(one.certificateKubeconfig)).toEqual([]);
    await expect(
      nodesAt(one.kubeconfig.replace(one.server, other.server)),
    ).rejects.toMatchObject({ code: 401 });
  });

  it('fail one at a time, and stop answering once removed', async () => {
    const ill = await workloads.ensure('ill');
    const well = await workloads.ensure('well');
    workloads.setFaults('ill', { status: 503 });
    await expect(nodesAt(ill.kubeconfig)).rejects.toMatchObject({ code: 503 });
    expect(await nodesAt(well.kubeconfig)).toEqual([]);

    await workloads.remove('well');
    await expect(nodesAt(well.kubeconfig)).rejects.toThrow();
    expect(await workloads.names()).not.toContain('well');
  });

  it('keep their nodes and kubeconfigs across a restart', async () => {
    const { kubeconfig } = await workloads.ensure('kept');
    await workloads.setNodes('kept', [node]);
    await workloads.stop();
    workloads = await startWorkloads({ dataDir });
    expect(await nodesAt(kubeconfig)).toHaveLength(1);
  });
});
