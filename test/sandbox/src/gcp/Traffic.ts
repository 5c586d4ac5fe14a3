import { createHash } from 'node:crypto';
import type { ApiRequest } from './Apis';
import type { Route } from './routes';
import type { Api, GcpFaults } from './types';

const requestsKept = 20_000;

function keep(lines: string[], line: string): void {
  if (lines.push(line) > requestsKept) lines.shift();
}

/** The way between clients and the APIs, where requests are noted and faults strike. */
export class Traffic {
  readonly requests: string[] = [];
  readonly writes: string[] = [];
  readonly listeners = new Set<(line: string) => void | Promise<void>>();
  private readonly windows = new Map<Api, { endsAt: number; calls: number }>();
  private faults: GcpFaults = {};
  private rolls = 0;

  setFaults(faults: GcpFaults): void {
    this.faults = { ...faults };
    this.rolls = 0;
    this.windows.clear();
  }

  /** The faults that strike this request. */
  async pass(
    { method, url, body }: ApiRequest,
    { api, isWrite }: Route,
  ): Promise<GcpFaults> {
    const name =
      method === 'POST' &&
      (body.name ?? body.accountId ?? body.additions?.[0]?.name);
    const line = `${method} ${url.pathname}${url.search}${name ? ` ${name}` : ''}`;
    keep(this.requests, line);
    if (isWrite) keep(this.writes, line);
    for (const listener of [...this.listeners]) await listener(line);

    const { faults } = this;
    if (
      faults.times === 0 ||
      (faults.writesOnly && !isWrite) ||
      (faults.api ?? api) !== api ||
      !line.includes(faults.matching ?? '')
    ) {
      return {};
    }
    if (faults.rateLimit)
      return this.isOverLimit(api, faults.rateLimit) ? { status: 429 } : {};
    if (faults.oneIn && this.roll(faults.oneIn) !== 0) return {};
    if (faults.times) faults.times--;
    const isNamed =
      faults.down ||
      faults.status ||
      faults.loseAnswers ||
      faults.operationError ||
      faults.delayMs;
    return faults.oneIn && !isNamed
      ? { status: [429, 503][this.roll(2)] }
      : faults;
  }

  private roll(sides: number): number {
    return (
      createHash('sha256')
        .update(`${this.faults.seed ?? 0}:${this.rolls++}`)
        .digest()
        .readUInt32BE() % sides
    );
  }

  private isOverLimit(
    api: Api,
    { calls, windowMs }: NonNullable<GcpFaults['rateLimit']>,
  ): boolean {
    let window = this.windows.get(api);
    if (!window || window.endsAt <= Date.now()) {
      window = { endsAt: Date.now() + windowMs, calls: 0 };
      this.windows.set(api, window);
    }
    return ++window.calls > calls;
  }
}
