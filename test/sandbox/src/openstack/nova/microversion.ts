import type { Request } from 'express';
import { Refusal } from '../http';

/** That of OpenStack Zed. */
export const newestMinor = 93;

/** The `x` of the microversion 2.x that a request asks for. */
export function minorOf(request: Request): number {
  const asked =
    /^compute (.*)$/i.exec(request.get('OpenStack-API-Version') ?? '')?.[1] ??
    request.get('X-OpenStack-Nova-API-Version') ??
    '2.1';
  if (asked === 'latest') return newestMinor;
  const [, major, minor] = /^(\d+)\.(\d+)$/.exec(asked)?.map(Number) ?? [];
  if (major === undefined)
    throw new Refusal(
      400,
      `API Version String ${asked} is of invalid format. Must be of format MajorNum.MinorNum.`,
    );
  if (major !== 2 || minor < 1 || minor > newestMinor)
    throw new Refusal(
      406,
      `Version ${asked} is not supported by the API. Minimum is 2.1 and maximum is 2.${newestMinor}.`,
    );
  return minor;
}
