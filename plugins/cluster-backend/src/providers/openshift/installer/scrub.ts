import { attempt, compact } from 'lodash';
import { z } from 'zod';

const pullSecretSchema = z.object({
  auths: z.record(z.string(), z.object({ auth: z.string().optional() })),
});

const keySchema = z
  .object({
    private_key: z.string(),
    private_key_id: z.string(),
  })
  .partial();

/** The whole, and each part that is a secret by itself. */
export function secretsIn(pullSecret: string, key: string): string[] {
  const { auths } = pullSecretSchema.parse(JSON.parse(pullSecret));
  const logins = compact(Object.values(auths).map(({ auth }) => auth));
  const keyParts = keySchema.safeParse(attempt(JSON.parse, key)).data;
  return compact([
    pullSecret,
    ...logins,
    ...logins.map(login => Buffer.from(login, 'base64').toString()),
    ...Object.values(keyParts ?? {}),
  ]);
}

const shapes = [
  /(?<=password\\*"?: ?\\*")[^"\\]+/gi,
  // The kubeadmin password.
  /(?<![\w-])[A-Za-z0-9]{5}(?:-[A-Za-z0-9]{5}){3}(?![\w-])/g,
  /(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----).+?(?=-----END|$)/g,
];

const base64Run = /[A-Za-z0-9+/]{60,}={0,2}/g;

/**
 * Hides secrets by their shape, since the installer can print one that it has
 * only just made. It remembers whether a line is inside a private key.
 */
export function shapeScrubber(): (line: string) => string {
  let isInKey = false;
  return line => {
    if (isInKey) {
      isInKey = !line.includes('-----END');
      return '***';
    }
    isInKey = /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----\s*$/.test(line);
    return (
      shapes
        .reduce((text, shape) => text.replace(shape, '***'), line)
        // An image's digest has no capitals, and is no secret.
        .replace(base64Run, run => (/[A-Z]/.test(run) ? '***' : run))
    );
  };
}
