import { InputError } from '@backstage/errors';
import { KubeConfig } from '@kubernetes/client-node';
import { attempt, isError } from 'lodash';
import { readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { parse } from 'yaml';
import { z } from 'zod';

export interface Kubeconfig {
  file: string;
  context: string;
  /** Whether the context was asked for by name, and so may not give way to another. */
  pinned: boolean;
  server: string;
  namespace?: string;
  /** The command line of its credential plugin, if it signs in through one. */
  execCommand?: string;
  /** The text of the file and of its token file, by path. Never log it. */
  sources: Map<string, string>;
  /** Holds the secrets: never log it. */
  credentials: KubeConfig;
}

const loadFailureSchema = z.object({
  message: z.string(),
  code: z.string().optional(),
  mark: z.object({ line: z.number() }).optional(),
});

const execSchema = z.object({
  command: z.string(),
  args: z.array(z.string()).nullish(),
});

const usersSchema = z.object({
  users: z.array(
    z.object({
      name: z.string(),
      user: z.object({ tokenFile: z.string().optional() }).nullish(),
    }),
  ),
});

/** Reads a kubeconfig and settles on one of its contexts. Calls nobody. */
export function loadKubeconfig(path: string, contextName?: string): Kubeconfig {
  const file = resolve(path.replace(/^~(?=\/)/, () => homedir()));
  const refuse = (cause: string): InputError =>
    new InputError(`The kubeconfig ${file} ${cause}`);

  const credentials = new KubeConfig();
  const sources = new Map<string, string>();
  const read = (source: string): string => {
    const text = readFileSync(source, 'utf8');
    sources.set(source, text);
    return text;
  };
  try {
    credentials.loadFromString(read(file));
    credentials.makePathsAbsolute(dirname(file));
  } catch (failure) {
    throw refuse(explainLoadFailure(failure));
  }

  const names = credentials.getContexts().map(({ name }) => name);
  if (names.length === 0) {
    throw refuse('has no contexts. Is it a kubeconfig?');
  }
  const name = contextName ?? credentials.getCurrentContext();
  const context = credentials.getContextObject(name);
  if (!context) {
    const missing = name ? `context "${name}"` : 'current context';
    throw refuse(
      `has no ${missing}. Set "context" to one of: ${names.join(', ')}.`,
    );
  }
  credentials.setCurrentContext(name);

  const cluster = credentials.getCurrentCluster();
  const user = credentials.getCurrentUser();
  if (!cluster || !user) {
    const missing = cluster
      ? `user "${context.user}"`
      : `cluster "${context.cluster}"`;
    throw refuse(`lacks the ${missing} that its context "${name}" names.`);
  }
  if (!/^https?:\/\//.test(cluster.server) || !URL.canParse(cluster.server)) {
    throw refuse('has a server address that is not an https:// URL.');
  }

  // The library passes over this key, which kubectl puts before `token`.
  const tokenFile = tokenFileOf(sources.get(file)!, user.name);
  if (tokenFile) {
    const token = attempt(read, resolve(dirname(file), tokenFile));
    if (isError(token)) {
      throw refuse(
        `names the token file ${tokenFile}, which ${explainLoadFailure(token)}`,
      );
    }
    credentials.users = [{ ...user, token: token.trim() }];
  }

  const exec = execSchema.safeParse(user.exec).data;
  return {
    file,
    context: name,
    pinned: contextName !== undefined,
    server: cluster.server,
    namespace: context.namespace,
    execCommand: exec && [exec.command, ...(exec.args ?? [])].join(' '),
    sources,
    credentials,
  };
}

/**
 * The same object while its files are unchanged, so that a credential plugin's
 * token stays cached. The library reads certificate files anew for each call.
 */
export function reloadKubeconfig(previous: Kubeconfig): Kubeconfig {
  const { file, context, pinned, sources } = previous;
  if (
    [...sources].every(
      ([source, text]) => attempt(readFileSync, source, 'utf8') === text,
    )
  ) {
    return previous;
  }
  try {
    return { ...loadKubeconfig(file, context), pinned };
  } catch (failure) {
    if (pinned) throw failure;
    // Another account's file names its context after that account.
    return loadKubeconfig(file);
  }
}

/** The library keeps a credential plugin's token until it expires, even once it is refused. */
export function withoutCachedToken(kubeconfig: Kubeconfig): Kubeconfig {
  if (!kubeconfig.execCommand) return kubeconfig;
  const credentials = new KubeConfig();
  credentials.loadFromOptions(kubeconfig.credentials);
  return { ...kubeconfig, credentials };
}

function tokenFileOf(text: string, userName: string): string | undefined {
  return usersSchema
    .safeParse(attempt(parse, text, { logLevel: 'error' }))
    .data?.users.find(({ name }) => name === userName)?.user?.tokenFile;
}

function explainLoadFailure(failure: unknown): string {
  const { message, code, mark } = loadFailureSchema.parse(failure);
  if (code === 'ENOENT') return 'does not exist.';
  if (code) return `cannot be read (${code}).`;
  // The parser's own message quotes the lines around the fault, token and all.
  if (mark) return `is not valid YAML, at line ${mark.line + 1}.`;
  return message.endsWith(' is missing')
    ? `is incomplete: ${message}.`
    : 'does not hold one kubeconfig.';
}
