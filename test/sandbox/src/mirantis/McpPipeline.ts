import { compact, get } from 'lodash';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parse } from 'yaml';
import type { HostedRepository } from '../git/HostedRepository';
import type { Servers } from '../openstack/types';
import type { WorkloadClusters } from '../workload/types';
import { initPathOf } from './model';

type Params = Record<string, unknown>;

export interface McpPipelineOptions {
  /** Holds `mcpModel(clusters)`. */
  repository: HostedRepository;
  clusters: string[];
  servers: Servers;
  workloads: WorkloadClusters;
  /** Where it leaves `<cluster>.kubeconfig`. */
  folder: string;
}

/** Stands in for Jenkins and Salt: builds each cluster whose folder on the base branch enables the provider. */
export class McpPipeline {
  readonly #options: McpPipelineOptions;
  #deployedCommit?: string;

  constructor(options: McpPipelineOptions) {
    this.#options = options;
    mkdirSync(options.folder, { recursive: true });
  }

  kubeconfigFileOf(cluster: string): string {
    return join(this.#options.folder, `${cluster}.kubeconfig`);
  }

  /** Runs again and again, for as long as the process lives. */
  async follow(pauseMs: number): Promise<never> {
    for (;;) {
      await this.run().catch(failure =>
        process.stderr.write(`The MCP pipeline failed: ${failure.message}\n`),
      );
      await sleep(pauseMs);
    }
  }

  async run(): Promise<void> {
    const { repository, clusters } = this.#options;
    const commit = repository.text(['rev-parse', repository.branch]);
    if (commit === this.#deployedCommit) return;
    let isComplete = true;
    for (const cluster of clusters) {
      const text = repository.read(initPathOf(cluster), commit)?.toString();
      const params: Params = get(
        parse(text ?? '', { version: '1.1', uniqueKeys: false }),
        'parameters._param',
        {},
      );
      if (!params.kubernetes_cloudprovider_enabled) await this.#remove(cluster);
      else if (!(await this.#deploy(cluster, params))) isComplete = false;
    }
    if (isComplete) this.#deployedCommit = commit;
  }

  /** Resolves to false while one of its servers does not run. */
  async #deploy(cluster: string, params: Params): Promise<boolean> {
    const { servers, workloads } = this.#options;
    const running = (await servers.list()).filter(
      ({ status }) => status === 'ACTIVE',
    );
    const names = Object.keys(params)
      .filter(key => /^kubernetes_\w+_node\d+_hostname$/.test(key))
      .map(key => `${params[key]}.${cluster}.test`);
    const nodes = compact(
      names.map(name => running.find(server => server.name === name)),
    );
    if (nodes.length < names.length) return false;

    const { kubeconfig } = await workloads.ensure(`mcp-${cluster}`);
    await workloads.setNodes(
      `mcp-${cluster}`,
      nodes.map(({ id, name, fixedAddresses }) => ({
        name,
        providerID: `openstack:///${id}`,
        kubeletVersion: 'v1.13.6',
        address: fixedAddresses[0],
      })),
    );
    writeFileSync(this.kubeconfigFileOf(cluster), kubeconfig, { mode: 0o600 });
    return true;
  }

  async #remove(cluster: string): Promise<void> {
    if (!existsSync(this.kubeconfigFileOf(cluster))) return;
    await this.#options.workloads.remove(`mcp-${cluster}`);
    rmSync(this.kubeconfigFileOf(cluster));
  }
}
