import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { parseLeniently } from '../../shared/parseLeniently';
import { shootSchema, type ShootSpec, workersOf } from '../shoot';
import { overlapping } from './paths';
import { pin } from './pin';
import type { ReadSpec } from './readSpec';
import { checkRules } from './rules';
import type { Surroundings } from './surroundings';

export interface Review {
  pinned: JsonObject;
  spec: ShootSpec;
  findings: Finding[];
}

/** The pure half of a plan: pins the spec, then holds it against every rule. */
export function review(
  name: string,
  read: ReadSpec,
  surroundings: Surroundings,
  now: Date,
): Review {
  const isMalformed = overlapping(read.findings.map(({ path }) => path));
  const { profile } = surroundings;
  const pinned = pin({ ...read, name, profile, now, isMalformed });
  const { spec } = parseLeniently(shootSchema, pinned).value;

  // The rules see a malformed field as absent, and must not report it again as such.
  const workerless =
    workersOf(spec).length === 0 && !isMalformed('spec.provider.workers');
  const findings = checkRules({
    ...surroundings,
    name,
    spec,
    document: pinned,
    workerless,
    now,
  }).filter(({ path }) => !isMalformed(path));
  return { pinned, spec, findings: [...read.findings, ...findings] };
}
