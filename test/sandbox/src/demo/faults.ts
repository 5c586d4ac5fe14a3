import { z } from 'zod';
import type { FaultSwitch } from '../startControl';

const status = z.int().min(400).max(599);
const names = z.array(z.string());

export const serverFaults = z
  .strictObject({
    down: z.boolean(),
    status,
    retryAfter: z.string().regex(/^[\w ,:]+$/),
    writesOnly: z.boolean(),
    times: z.int().min(1),
    delayMs: z.int().min(0).max(600_000),
  })
  .partial();

export const gardenFaults = serverFaults
  .extend({
    failShoots: z.record(z.string(), z.string().regex(/^ERR_[A-Z_]+$/)),
    stallShoots: names,
  })
  .partial();

export const openStackFaults = serverFaults
  .extend({
    loseAnswers: z.boolean(),
    service: z.enum(['identity', 'network', 'compute', 'image']),
    matching: z.string(),
    failServers: names,
    stallServers: names,
  })
  .partial();

export const rkeFaults = z
  .strictObject({ unreachable: names, failWith: z.string() })
  .partial();

export const puppetFaults = z
  .strictObject({ heldHosts: names, sickHosts: names })
  .partial();

export const gcpFaults = serverFaults
  .omit({ retryAfter: true })
  .extend({
    loseAnswers: z.boolean(),
    operationError: z.string().regex(/^[A-Z_]+$/),
    rateLimit: z.strictObject({
      calls: z.int().min(0),
      windowMs: z.int().min(1),
    }),
    oneIn: z.int().min(1),
    seed: z.int(),
    api: z.enum([
      'compute',
      'dns',
      'iam',
      'iamcredentials',
      'cloudresourcemanager',
      'serviceusage',
      'storage',
    ]),
    matching: z.string(),
  })
  .partial();

export const openShiftFaults = z
  .strictObject({
    expiredCertificates: z.boolean(),
    patienceMs: z.int().min(0),
    exit: z.strictObject({
      command: z.string(),
      code: z.int().min(1).max(255),
      message: z.string(),
    }),
    degradedOperator: z.string(),
  })
  .partial();

export const gitFaults = z
  .strictObject({
    down: z.boolean(),
    status,
    readOnly: z.boolean(),
    losePushAnswers: z.boolean(),
  })
  .partial();

export function switchOf<Faults extends object>(
  standIn: { setFaults(faults: NoInfer<Faults>): void },
  schema: z.ZodType<Faults>,
): FaultSwitch {
  return body => {
    const faults = schema.parse(body);
    standIn.setFaults(faults);
    return faults;
  };
}
