import type {
  GitServer,
  HostedRepository,
  RepositorySeed,
} from '@slipway/sandbox';
import { uniqueId } from 'lodash';
import { type GitConfig, gitConfigSchema } from '../config';
import { type CommitRequest, GitRepository } from '../GitRepository';

interface Hosted {
  hosted: HostedRepository;
  git: GitRepository;
  /** Another replica's connector, or one with other settings. */
  connect(changes?: Partial<GitConfig>, readOnly?: boolean): GitRepository;
}

export function host(
  server: GitServer,
  seed: Partial<RepositorySeed> = {},
  config: Partial<GitConfig> = {},
): Hosted {
  const name = uniqueId('model');
  const hosted = server.repository(name, {
    files: { 'list.txt': 'a\nb\nc\nd\ne\n' },
    ...seed,
  });
  const connect: Hosted['connect'] = (changes, readOnly = false) =>
    new GitRepository(
      gitConfigSchema.parse({
        ...server.configOf(name),
        ...config,
        ...changes,
      }),
      { readOnly },
    );
  return { hosted, git: connect(), connect };
}

/** A request that adds a line to the list. */
export function append(
  line: string,
  changes: Partial<CommitRequest> = {},
): CommitRequest {
  return {
    subject: `Add ${line}`,
    requestId: `request-${line}`,
    requester: 'user:default/developer',
    approvers: [],
    change: async head => ({
      'list.txt': `${await head.read('list.txt')}${line}\n`,
    }),
    ...changes,
  };
}
