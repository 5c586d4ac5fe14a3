import { join } from 'node:path';
import type { HostedRepository } from '../git/HostedRepository';
import { type GitServer, startGitServer } from '../git/startGitServer';
import { ensureSaltKeys, type SaltKeyFiles } from './keys';
import { McpPipeline, type McpPipelineOptions } from './McpPipeline';
import { mcpModel } from './model';

export interface Mcp extends SaltKeyFiles {
  git: GitServer;
  /** The repository `model`. */
  repository: HostedRepository;
  pipeline: McpPipeline;
}

/** A model in Git, the Salt Master's keys and the pipeline, all kept in `folder`. */
export async function startMcp(
  options: Omit<McpPipelineOptions, 'repository'>,
): Promise<Mcp> {
  const { folder, clusters } = options;
  const git = await startGitServer({ dataDir: join(folder, 'git') });
  const repository = git.repository('model', { files: mcpModel(clusters) });
  return {
    ...(await ensureSaltKeys(folder)),
    git,
    repository,
    pipeline: new McpPipeline({ ...options, repository }),
  };
}
