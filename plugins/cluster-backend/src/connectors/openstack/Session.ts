import { attempt, isEqual, isError } from 'lodash';
import { TargetUnavailableError } from '../TargetUnavailableError';
import type { SignInConfig } from './config';
import { issueToken, type Token } from './keystone';
import { loadSignIn, type SignIn } from './signIn';

/** Keeps one token, and gets another when it nears its end, is refused, or the credentials' files change. */
export class Session {
  readonly first: SignIn;
  readonly #config: SignInConfig;
  readonly #timeoutMs: number;
  #signIn: SignIn;
  #projectId?: string;
  #token?: Token;
  #issuing?: Promise<Token>;

  constructor(config: SignInConfig, timeoutMs: number) {
    this.#config = config;
    this.#timeoutMs = timeoutMs;
    this.first = loadSignIn(config);
    this.#signIn = this.first;
    this.#projectId = this.first.projectId;
  }

  async token(refused?: Token): Promise<Token> {
    // A file that is half written must not stop the credentials in hand.
    const latest = attempt(loadSignIn, this.#config);
    if (!isError(latest)) this.#signIn = latest;

    const token = this.#token;
    if (
      token &&
      token !== refused &&
      Date.now() < token.renewAt &&
      isEqual(token.signIn, this.#signIn)
    ) {
      return token;
    }
    this.#token = undefined;
    this.#issuing ??= this.#issue().finally(() => {
      this.#issuing = undefined;
    });
    try {
      return await this.#issuing;
    } catch (failure) {
      const isRefused =
        failure instanceof TargetUnavailableError && failure.needsOperator;
      if (!isRefused || !isError(latest)) throw failure;
      throw new TargetUnavailableError(`${failure.message} ${latest.message}`, {
        needsOperator: true,
      });
    }
  }

  async #issue(): Promise<Token> {
    const signIn = this.#signIn;
    assertSame('address', this.first.authUrl, signIn.authUrl);
    assertSame('region', this.first.region, signIn.region);
    const token = await issueToken(signIn, this.#timeoutMs);
    this.#projectId ??= token.project.id;
    assertSame('project', this.#projectId, token.project.id);
    this.#token = token;
    return token;
  }
}

/** In another place, every server of Slipway's would seem to be gone. */
function assertSame(what: string, expected = 'none', actual = 'none'): void {
  if (actual !== expected) {
    throw new TargetUnavailableError(
      `The OpenStack credentials are for the ${what} ${actual}, not ${expected}. Put the right ones back or, if that is meant, correct the config and restart Backstage.`,
      { needsOperator: true },
    );
  }
}
