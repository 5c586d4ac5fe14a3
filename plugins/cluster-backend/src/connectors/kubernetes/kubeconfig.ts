import { InputError } from '@backstage/errors';
import { KubeConfig } from '@kubernetes/client-node';
import { decodeJwt } from 'jose';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { z } from 'zod';

export interface Kubeconfig {
  file: string;
  context: string;
  server: string;
  namespace?: string;
  /** The command line of its credential plugin, if it signs in through one. */
  execCommand?: string;
  tokenExpiresAt?: Date;
  /** Such as `system:serviceaccount:garden-demo:portal`, if its token says that it is one's. */
  serviceAccount?: string;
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

/** Reads a kubeconfig and settles on one of its contexts. Calls nobody. */
export function loadKubeconfig(path: string, contextName?: string): Kubeconfig {
  const file = resolve(path.replace(/^~(?=\/)/, () => homedir()));
  const refuse = (cause: string): InputError =>
    new InputError(`The kubeconfig ${file} ${cause}`);

  const credentials = new KubeConfig();
  try {
    credentials.loadFromFile(file);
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

  const exec = execSchema.safeParse(user.exec).data;
  return {
    file,
    context: name,
    server: cluster.server,
    namespace: context.namespace,
    execCommand: exec && [exec.command, ...(exec.args ?? [])].join(' '),
    ...claimsOf(user.token),
    credentials,
  };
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

function claimsOf(
  token: string | undefined,
): Pick<Kubeconfig, 'tokenExpiresAt' | 'serviceAccount'> {
  try {
    const { exp, sub } = decodeJwt(token ?? '');
    return {
      tokenExpiresAt: exp === undefined ? undefined : new Date(exp * 1000),
      serviceAccount: sub?.startsWith('system:serviceaccount:')
        ? sub
        : undefined,
    };
  } catch {
    // Only a JWT says when it ends, and other tokens are as valid.
    return {};
  }
}
