import type { JsonObject } from '@backstage/types';
import range from 'lodash/range';
import type { Choice } from '../inputs/choices';
import { textAt, valueAt, withValues } from '../spec/paths';
import { paths } from './shoot';

type Edge = 'begin' | 'end';

// Gardener writes a time of day as HHMMSS and an offset from UTC: 220000+0100.
const timePattern = /^(\d\d)(\d\d)(\d\d)([+-]\d{4})$/;
const minutesInDay = 24 * 60;

function digits(minutes: number): string {
  return [Math.floor(minutes / 60), minutes % 60]
    .map(part => String(part).padStart(2, '0'))
    .join('');
}

function offsetLabel(offset: string): string {
  return `UTC${offset.slice(0, 3)}:${offset.slice(3)}`;
}

function clock(time: string): string {
  return time.replace(timePattern, (_, hours, minutes, seconds) =>
    [hours, minutes, ...(seconds === '00' ? [] : [seconds])].join(':'),
  );
}

function edgeOf(spec: JsonObject, edge: Edge): string | undefined {
  return textAt(spec, `${paths.window}.${edge}`);
}

export function offsetOf(spec: JsonObject, edge: Edge): string | undefined {
  return edgeOf(spec, edge)?.match(timePattern)?.[4];
}

export const offsetChoices: Choice[] = range(-12 * 60, 14 * 60 + 1, 30).map(
  minutes => {
    const id = `${minutes < 0 ? '-' : '+'}${digits(Math.abs(minutes))}`;
    return { id, label: offsetLabel(id) };
  },
);

/** Every half hour, and the time that the edge has now. */
export function timeChoices(spec: JsonObject, edge: Edge): Choice[] {
  const offset = offsetOf(spec, edge) ?? '+0000';
  const foreign = offset !== (offsetOf(spec, 'begin') ?? offset);
  const times = range(0, minutesInDay, 30).map(
    minutes => `${digits(minutes)}00${offset}`,
  );
  return [...new Set([...times, edgeOf(spec, edge) ?? times[0]])]
    .sort()
    .map(id => ({
      id,
      label: foreign ? `${clock(id)} ${offsetLabel(offset)}` : clock(id),
    }));
}

/** A window needs both edges, so a new one lasts an hour, and no beginning means no window. */
export function withBeginning(
  spec: JsonObject,
  begin: string | undefined,
): JsonObject {
  if (!begin) return withValues(spec, { [paths.window]: undefined });
  const hourLater = begin.replace(/^\d\d/, hours =>
    String((Number(hours) + 1) % 24).padStart(2, '0'),
  );
  return withValues(spec, {
    [`${paths.window}.begin`]: begin,
    [`${paths.window}.end`]: edgeOf(spec, 'end') ?? hourLater,
  });
}

/** Keeps the times on the clock. */
export function withOffset(spec: JsonObject, offset: string): JsonObject {
  const moved = (edge: Edge): string | undefined =>
    edgeOf(spec, edge)?.replace(timePattern, `$1$2$3${offset}`);
  return withValues(spec, {
    [`${paths.window}.begin`]: moved('begin'),
    [`${paths.window}.end`]: moved('end'),
  });
}

export function describeWindow(spec: JsonObject): string {
  const [begin, end] = [edgeOf(spec, 'begin'), edgeOf(spec, 'end')];
  if (!begin || !end) return 'Daily, at a time that Gardener chooses';
  const [from, to] = [offsetOf(spec, 'begin'), offsetOf(spec, 'end')].map(
    offset => (offset ? ` ${offsetLabel(offset)}` : ''),
  );
  return `Daily from ${clock(begin)}${from === to ? '' : from} to ${clock(end)}${to}`;
}

export type AutoUpdate = 'kubernetesVersion' | 'machineImageVersion';

const autoUpdate = 'spec.maintenance.autoUpdate';

/** Both are on by default, but a block that leaves `kubernetesVersion` out turns that off. */
export function autoUpdatesOf(spec: JsonObject): Record<AutoUpdate, boolean> {
  return {
    kubernetesVersion:
      !valueAt(spec, autoUpdate) ||
      valueAt(spec, `${autoUpdate}.kubernetesVersion`) === true,
    machineImageVersion:
      valueAt(spec, `${autoUpdate}.machineImageVersion`) !== false,
  };
}

export function withAutoUpdate(
  spec: JsonObject,
  field: AutoUpdate,
  on: boolean,
): JsonObject {
  return withValues(spec, {
    [`${autoUpdate}.kubernetesVersion`]: autoUpdatesOf(spec).kubernetesVersion,
    [`${autoUpdate}.${field}`]: on,
  });
}
