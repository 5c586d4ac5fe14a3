import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { error } from '../../../shared/findings';
import { suggest } from '../../../shared/suggest';
import type { Profile } from '../../profile/schema';
import type { ShootSpec } from '../../shoot';
import type { Surroundings } from '../surroundings';

export interface RuleContext extends Surroundings {
  name: string;
  /** The modelled fields, pinned. */
  spec: ShootSpec;
  /** The whole pinned Shoot, for rules about the mere presence of a field. */
  document: JsonObject;
  workerless: boolean;
  now: Date;
}

export type ProfileContext = RuleContext & { profile: Profile };

export type Findings = Iterable<Finding>;

export function required(path: string, advice: string): Finding {
  return error('field-required', path, `This field is required. ${advice}`);
}

/** A value that must be given, and be one of `valid`. */
export function* checkChoice(
  { path, noun, code }: { path: string; noun: string; code: string },
  value: string | undefined,
  valid: readonly string[],
): Findings {
  if (!value) {
    yield required(path, suggest(value, valid));
  } else if (!valid.includes(value)) {
    yield error(
      code,
      path,
      `There is no ${noun} "${value}". ${suggest(value, valid)}`,
    );
  }
}
