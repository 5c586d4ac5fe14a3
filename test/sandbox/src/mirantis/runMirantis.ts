import type { Demo } from '../demo/Demo';
import { gitFaults, switchOf } from '../demo/faults';
import type { McpPipelineOptions } from './McpPipeline';
import { startMcp } from './startMcp';

/** Runs what the demo's Mirantis target names, besides the cloud. */
export async function runMirantis(
  demo: Demo,
  cloud: Pick<McpPipelineOptions, 'servers' | 'workloads'>,
): Promise<void> {
  const { git, pipeline } = await startMcp({
    ...cloud,
    folder: demo.pathOf('sandbox-mirantis'),
    clusters: ['mcp-demo', 'mcp-edge', 'mcp-lab'],
  });
  await demo.write('sandbox-mirantis/model.url', git.configOf('model').url);
  demo.switches['sandbox-mirantis'] = switchOf(git, gitFaults);
  void pipeline.follow(1000);
}
