import { error } from '../../../shared/findings';
import { type Findings, required, type RuleContext } from './context';

const path = 'spec.maintenance.timeWindow';
const day = 24 * 3600;
const shortest = 30 * 60;
const longest = 6 * 3600;

export function* checkMaintenance({ spec }: RuleContext): Findings {
  const { begin, end } = spec.maintenance?.timeWindow ?? {};
  const format = 'Write HHMMSS and an offset from UTC, such as "220000+0100".';
  for (const [key, time] of Object.entries({ begin, end })) {
    if (!time) {
      yield required(`${path}.${key}`, format);
    } else if (!parseTime(time)) {
      yield error(
        'window-invalid',
        `${path}.${key}`,
        `"${time}" is not a time of day. ${format}`,
      );
    }
  }

  const from = parseTime(begin);
  const to = parseTime(end);
  if (!from || !to) return;
  const length =
    (to.clock - to.offset - (from.clock - from.offset) + 3 * day) % day;
  if (length < shortest || length > longest) {
    const nearest = from.clock + (length < shortest ? shortest : longest);
    const clock = new Date(nearest * 1000)
      .toISOString()
      .slice(11, 19)
      .replaceAll(':', '');
    yield error(
      'window-length',
      `${path}.end`,
      `A window lasts from 30 minutes to 6 hours, and this lasts ${Math.floor(length / 60)} minutes. End it at ${clock}${from.zone}.`,
    );
  }
}

/** Both in seconds. */
function parseTime(
  text = '',
): { clock: number; offset: number; zone: string } | undefined {
  const match =
    /^([01]\d|2[0-3])([0-5]\d)([0-5]\d)([+-])([01]\d|2[0-3])([0-5]\d)$/.exec(
      text,
    );
  if (!match) return undefined;
  const [hours, minutes, seconds, , zoneHours, zoneMinutes] = match
    .slice(1)
    .map(Number);
  return {
    clock: hours * 3600 + minutes * 60 + seconds,
    offset: (match[4] === '-' ? -1 : 1) * (zoneHours * 3600 + zoneMinutes * 60),
    zone: text.slice(6),
  };
}
