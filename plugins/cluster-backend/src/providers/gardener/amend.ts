import type { JsonObject } from '@backstage/types';
import type { SpecChange } from '@slipway/plugin-cluster-common';
import { isEqual } from 'lodash';
import type { Amendment } from '../provider';
import { amendVersion, hasReached } from '../shared/upgrade';
import { readShootSpec, type ShootSpec, workersOf } from './shoot';

type ChangeOf<Kind> = Extract<SpecChange, { kind: Kind }>;

export function amendShoot(
  change: SpecChange,
  document: JsonObject,
): Amendment | undefined {
  const spec = readShootSpec(document);
  switch (change.kind) {
    case 'image':
      return amendImage(change, spec);
    case 'maintenance':
      return amendWindow(change, spec);
    case 'hibernation':
      return amendSchedules(change, spec);
    default:
      return amendVersion(change, {
        current: spec.kubernetes?.version ?? '',
        // A pool names a version of its own in order not to follow the control plane.
        patchOf: version => ({ spec: { kubernetes: { version } } }),
      });
  }
}

function amendImage(
  { name, version }: ChangeOf<'image'>,
  spec: ShootSpec,
): Amendment {
  const pools = workersOf(spec).filter(
    ({ machine }) => machine?.image?.name === name,
  );
  if (pools.length === 0) {
    return { state: 'excluded', message: `None of its pools runs ${name}.` };
  }
  const workers = pools
    .filter(
      ({ machine }) => !hasReached(machine?.image?.version ?? '', version),
    )
    .map(pool => ({ name: pool.name, machine: { image: { version } } }));
  return workers.length > 0
    ? { patch: { spec: { provider: { workers } } } }
    : {
        state: 'unchanged',
        message: `Its pools of ${name} have ${version} or later already.`,
      };
}

function amendWindow(
  change: ChangeOf<'maintenance'>,
  spec: ShootSpec,
): Amendment {
  const [begin, end] = [change.begin, change.end].map(
    time => `${time.replace(':', '')}00+0000`,
  );
  return isEqual(spec.maintenance?.timeWindow, { begin, end })
    ? { state: 'unchanged', message: 'It has this window already.' }
    : { patch: { spec: { maintenance: { timeWindow: { begin, end } } } } };
}

function amendSchedules(
  { schedules }: ChangeOf<'hibernation'>,
  spec: ShootSpec,
): Amendment {
  const isRemoval = schedules.length === 0;
  if (isEqual(spec.hibernation?.schedules ?? [], schedules)) {
    const message = isRemoval
      ? 'It has no schedule.'
      : 'It has these schedules already.';
    return { state: 'unchanged', message };
  }
  // The block stays, since without it a sleeping cluster would wake.
  const hibernation = { schedules: isRemoval ? null : schedules };
  return { patch: { spec: { hibernation } } };
}
