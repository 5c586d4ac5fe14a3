import { setTimeout as sleep } from 'node:timers/promises';
import type { Request, RequestHandler } from 'express';
import { isOwn } from './http';
import type { OpenStackFaults, Service } from './types';

const requestsKept = 5000;

/** The way between clients and the services, where requests are noted and faults strike. */
export class Traffic {
  readonly requests: string[] = [];
  faults: OpenStackFaults = {};

  to(service: Service): RequestHandler {
    return async (request, response, next) => {
      const { down, status, retryAfter, delayMs, loseAnswers } = isOwn(request)
        ? ({} as OpenStackFaults)
        : this.pass(service, request);
      if (delayMs) await sleep(delayMs, undefined, { ref: false });
      if (down) {
        request.socket.destroy();
      } else if (status) {
        if (retryAfter) response.set('Retry-After', retryAfter);
        response
          .status(status)
          .type('text')
          .send(`The stand-in was told to answer ${status}.`);
      } else {
        if (loseAnswers) response.end = () => response.destroy();
        next();
      }
    };
  }

  private pass(service: Service, request: Request): OpenStackFaults {
    const line = `${request.method} ${request.originalUrl}`;
    if (this.requests.push(line) > requestsKept) this.requests.shift();
    const { faults } = this;
    const isWrite = request.method !== 'GET' && service !== 'identity';
    if (
      faults.times === 0 ||
      (faults.writesOnly && !isWrite) ||
      (faults.service ?? service) !== service ||
      !line.includes(faults.matching ?? '')
    ) {
      return {};
    }
    if (faults.times) faults.times--;
    return faults;
  }
}
