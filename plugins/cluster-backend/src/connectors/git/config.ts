import { z } from 'zod';

const loopbackHosts = ['localhost', '127.0.0.1', '[::1]'];
const scpLike = /^(?:\w[\w.-]*@)?(\w[\w.-]*):(?!\/\/|[-:])(\S+)$/;

interface Address {
  protocol: 'https' | 'http' | 'ssh';
  /** Without user, port and `.git`, so that it is the same over HTTPS and SSH. */
  place: string;
}

/** Nothing for a URL that Slipway does not use, such as one with a password. */
export function parseAddress(text: string): Address | undefined {
  const placeOf = (host: string, path: string): string =>
    `${host.toLowerCase()}/${path.replace(/^\/|(\.git)?\/?$/g, '')}`;
  const url = /^(https?|ssh):\/\/\S+$/.test(text) && URL.parse(text);
  if (!url) {
    const [, host, path] = text.match(scpLike) ?? [];
    return host ? { protocol: 'ssh', place: placeOf(host, path) } : undefined;
  }
  if (url.password || url.search || url.hash) return undefined;
  const place = placeOf(url.hostname, url.pathname);
  if (url.protocol === 'ssh:') return { protocol: 'ssh', place };
  if (url.username) return undefined;
  if (url.protocol === 'https:') return { protocol: 'https', place };
  return loopbackHosts.includes(url.hostname)
    ? { protocol: 'http', place }
    : undefined;
}

const branchSchema = z
  .string()
  .regex(
    /^(?!.*(\.\.|\.lock(\/|$)|\.$))\w[\w.+-]*(\/\w[\w.+-]*)*$/,
    'Not a branch name',
  );
const textSchema = z.string().trim().min(1);

const httpKeys = ['username', 'password', 'token', 'caFile'] as const;
const sshKeys = ['sshKeyFile', 'knownHostsFile'] as const;

/** A target's `git` block. */
export const gitConfigSchema = z
  .strictObject({
    url: textSchema.refine(
      parseAddress,
      'Give an https://, ssh:// or user@host:path address. Credentials go in "username" and "password", or "token"',
    ),
    branch: branchSchema.default('main'),
    /** Onto `branch`, onto a review branch of the request's own, or to Gerrit's `refs/for/`. */
    push: z.enum(['direct', 'review', 'gerrit']).default('direct'),
    username: textSchema.optional(),
    password: z.string().min(1).optional(),
    token: textSchema.optional(),
    caFile: textSchema.optional(),
    sshKeyFile: textSchema.optional(),
    knownHostsFile: textSchema.optional(),
    author: z
      .strictObject({ name: textSchema, email: textSchema })
      .default({ name: 'Slipway', email: 'slipway@localhost' }),
  })
  .superRefine((config, context) => {
    const refuse = (key: string, message: string): void =>
      context.addIssue({ code: 'custom', path: [key], message });
    const address = parseAddress(config.url);
    if (!address) return;
    const isSsh = address.protocol === 'ssh';
    for (const key of isSsh ? httpKeys : sshKeys) {
      if (config[key]) refuse(key, `Not used over ${isSsh ? 'SSH' : 'HTTPS'}`);
    }
    for (const key of isSsh ? sshKeys : []) {
      if (!config[key]) refuse(key, 'Needed over SSH');
    }
    if (config.password && config.token) {
      refuse('token', 'Give a token or a password, not both');
    } else if (config.password && !config.username) {
      refuse('username', 'Needed with a password');
    }
  });

export type GitConfig = z.infer<typeof gitConfigSchema>;
