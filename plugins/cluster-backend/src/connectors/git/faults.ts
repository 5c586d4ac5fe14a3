import { TargetUnavailableError } from '../TargetUnavailableError';

/** What Git, curl and OpenSSH print, for faults that last until somebody acts. */
const lastingFaults: [RegExp, string][] = [
  [
    /Host key verification failed/,
    'its host key is not the one in "git.knownHostsFile"',
  ],
  [
    /Load key .*: |Permission denied \(/,
    'it refused the key in "git.sshKeyFile", which must have no passphrase',
  ],
  [
    /Authentication failed|could not read (Username|Password)|error: 401/,
    'it refused the credentials, which may have expired or been revoked',
  ],
  [
    /error: 403|permission to .* denied|not allowed to|marked as read only/i,
    'the account lacks the right to do this',
  ],
  [
    /certificate|CAfile/i,
    'its certificate is not trusted. For a private CA, set "git.caFile"',
  ],
  [
    /error: 30\d/,
    'it redirects. Set "git.url" to the final address, which often ends in ".git"',
  ],
  [
    /repository .*not found|not be found|not appear to be a git repo|is this a git repo/i,
    'there is no such repository, or the account may not see it',
  ],
  [
    /couldn't find remote ref/,
    'it has no such branch. Set "git.branch" to one that exists',
  ],
  [/ssh: .*not found/, "ssh is not installed on the portal's host"],
];

const maxQuoteLength = 400;

/** The other side's words, on one line. */
export function quote(output: string): string {
  return output
    .split('\n')
    .map(line => line.replace(/^(remote|fatal|error): ?/, '').trim())
    .filter(line => line && !/^(hint:|failed to push some refs)/.test(line))
    .join(' ')
    .slice(0, maxQuoteLength);
}

export function unavailable(
  description: string,
  stderr: string,
): TargetUnavailableError {
  // A repository or a branch may well be called "certificates".
  const words = stderr.replace(/\S*(:\/\/|refs\/)\S*/g, '');
  const cause = lastingFaults.find(([pattern]) => pattern.test(words))?.[1];
  return cause
    ? new TargetUnavailableError(`Cannot use ${description}: ${cause}.`, {
        needsOperator: true,
      })
    : new TargetUnavailableError(
        `Cannot reach ${description}: ${quote(stderr)}`,
      );
}
