import type { JsonObject } from '@backstage/types';
import { attempt, compact, isError } from 'lodash';
import type { StepContext } from '../../provider';
import { writeYaml } from '../../shared/yaml';
import { fileNames } from '../clusterFile';
import type { Site } from '../Site';
import { secretNames } from '../stored';

/** By the file's name. */
const keptSecrets: Record<string, string> = {
  [fileNames.state]: secretNames.state,
  [fileNames.kubeconfig]: secretNames.kubeconfig,
};

/** Runs `rke` with the stored state, and stores what it writes. Resolves to why it failed, if it did. */
export async function runRke(
  site: Site,
  { secrets, signal, log }: StepContext,
  args: string[],
  clusterFile: JsonObject,
): Promise<string | undefined> {
  const sshKey = site.sshKey();
  const { password, applicationCredentialSecret } = site.signIn();
  const files: Record<string, string> = {
    [fileNames.config]: writeYaml(clusterFile),
    [fileNames.sshKey]: sshKey,
  };
  for (const [file, secret] of Object.entries(keptSecrets)) {
    const content = await secrets.get(secret);
    if (content) files[file] = content;
  }

  const stored = { ...files };
  async function save(file: string, content: string): Promise<void> {
    if (!(await secrets.replace(keptSecrets[file], stored[file], content))) {
      throw new Error(
        `Another run has stored ${file} meanwhile, so this run's is dropped.`,
      );
    }
    stored[file] = content;
  }

  const { exitCode, lastLines } = await site.rke.run({
    args: [
      ...args,
      '--config',
      fileNames.config,
      // The flag overrides the file's key even when it is absent.
      ...(clusterFile.ignore_docker_version === true
        ? ['--ignore-docker-version']
        : []),
    ],
    files,
    keep: {
      names: Object.keys(keptSecrets),
      save,
      isWhole: (file, content) =>
        file === fileNames.state
          ? !isError(attempt(JSON.parse, content))
          : content.includes('client-key-data'),
    },
    secrets: compact([password, applicationCredentialSecret, sshKey]),
    onLine: line => log(`rke: ${messageOf(line)}`),
    signal,
  });
  if (exitCode === 0) return undefined;
  const fatal = lastLines.findLast(line => /^FATA|level=fatal/.test(line));
  return messageOf(fatal ?? lastLines.at(-1) ?? `It ended with ${exitCode}.`);
}

/** Without a terminal, a line reads `time="…" level=info msg="…"`. */
function messageOf(line: string): string {
  const quoted = /^time="[^"]*" level=\w+ msg="(.*)"\s*$/.exec(line)?.[1];
  return quoted?.replace(/\\(["\\])/g, '$1') ?? line;
}
