import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hooks } from './hooks';

/** By path. `null` removes a file, and a mode makes a program or a symbolic link. */
export type Files = Record<
  string,
  string | Buffer | null | { mode: '100755' | '120000'; content: string }
>;

export interface RepositorySeed {
  files: Files;
  /** `main` by default. */
  branch?: string;
  protectedBranches?: string[];
}

export const gitEnvironment = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
};

const colleague = { name: 'Sandbox', email: 'sandbox@example.com' };

/** A bare repository as its host sees it. None of this goes through the server. */
export class HostedRepository {
  readonly path: string;
  readonly branch: string;

  /** Seeds it unless it is there. */
  constructor(path: string, seed: RepositorySeed) {
    const { files, branch = 'main', protectedBranches = [] } = seed;
    this.path = path;
    this.branch = branch;
    if (!existsSync(join(path, 'HEAD'))) {
      mkdirSync(join(path, 'hooks'), { recursive: true });
      for (const [name, script] of Object.entries(hooks)) {
        writeFileSync(join(path, 'hooks', name), script, { mode: 0o755 });
      }
      this.git(['init', '--bare', '--template=', '-b', branch]);
      this.commit(files, 'Start');
    }
    this.protect(protectedBranches);
  }

  /** Replaces the list of branches that refuse every push. */
  protect(branches: string[]): void {
    this.git(['config', 'standin.protected', branches.join(' ')]);
  }

  /** Commits to the base branch as somebody else. */
  commit(files: Files, message = 'Change something'): void {
    const ref = `refs/heads/${this.branch}`;
    const data = (content: string | Buffer): (string | Buffer)[] => [
      `data ${Buffer.byteLength(content)}\n`,
      content,
      '\n',
    ];
    const stream = [
      `commit ${ref}\ncommitter ${colleague.name} <${colleague.email}> now\n`,
      ...data(message),
      this.refs(ref).length > 0 ? `from ${ref}^0\n` : '',
      ...Object.entries(files).flatMap(([path, file]) => {
        if (file === null) return [`D ${path}\n`];
        const { mode, content } =
          typeof file === 'object' && 'mode' in file
            ? file
            : { mode: '100644', content: file };
        return [`M ${mode} inline ${path}\n`, ...data(content)];
      }),
    ];
    this.git(
      ['fast-import', '--quiet', '--date-format=now'],
      Buffer.concat(stream.map(part => Buffer.from(part))),
    );
  }

  /** Nothing if there is no such file. */
  read(path: string, ref = this.branch): Buffer | undefined {
    return this.text(['ls-tree', ref, '--', path])
      ? this.git(['cat-file', 'blob', `${ref}:${path}`])
      : undefined;
  }

  /** Of the commits, newest first. */
  messages(ref = this.branch): string[] {
    const log = this.text(['log', '-z', '--format=%B', ref]);
    return log.split('\0').filter(Boolean);
  }

  /** The refs of the other branches and of Gerrit changes, all of which await a merge. */
  reviews(): string[] {
    return this.refs('refs/heads', 'refs/changes').filter(
      ref => ref !== `refs/heads/${this.branch}`,
    );
  }

  /** Merges one of `reviews()` and removes it. A squash drops its message. */
  merge(review: string, how: 'merge' | 'rebase' | 'squash' = 'merge'): void {
    const { branch } = this;
    const tree = this.text(['merge-tree', '--write-tree', branch, review]);
    const parents = how === 'merge' ? [branch, review] : [branch];
    const commit = this.text(
      ['commit-tree', tree, ...parents.flatMap(parent => ['-p', parent])],
      how === 'rebase' ? this.messages(review)[0] : 'Merge a review\n',
    );
    this.git(['update-ref', `refs/heads/${branch}`, commit]);
    this.git(['update-ref', '-d', review]);
  }

  text(args: string[], input?: string): string {
    return this.git(args, input).toString().trim();
  }

  private refs(...patterns: string[]): string[] {
    const refs = this.text([
      'for-each-ref',
      '--format=%(refname)',
      ...patterns,
    ]);
    return refs.split('\n').filter(Boolean);
  }

  private git(args: string[], input?: string | Buffer): Buffer {
    const { name, email } = colleague;
    const identity = ['-c', `user.name=${name}`, '-c', `user.email=${email}`];
    return execFileSync('git', [...identity, ...args], {
      env: { ...gitEnvironment, GIT_DIR: this.path },
      input,
      stdio: 'pipe',
    });
  }
}
