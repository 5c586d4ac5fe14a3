import { round } from 'lodash';
import { IANAZone } from 'luxon';
import { type Cron, parseCron } from '../outlook/parseCron';
import type { ShootSpec } from '../shoot';

/** Any fixed day will do: the share must not move with the moment of planning. */
const firstDay = Date.UTC(2026, 0, 1);
const dayMinutes = 24 * 60;
const dayMs = dayMinutes * 60_000;
/** Far above real use. It bounds the work, and more count as none. */
const maxSchedules = 50;

const asleep = 1;
const awake = 2;

interface Trigger {
  cron: Cron;
  /** Minutes ahead of UTC. */
  offset: number;
  state: typeof asleep | typeof awake;
}

/**
 * The share of the time in which the nodes run, never too low. Schedules flip
 * `enabled` all the time, so it counts only without them. Where they do not say
 * both when the cluster sleeps and when it wakes, a person may keep it awake. Only
 * weekly ones count: with dates, the next sleep may be a year away.
 */
export function awakeShare({ hibernation }: ShootSpec): number {
  const { enabled, schedules = [] } = hibernation ?? {};
  if (schedules.length === 0) return enabled ? 0 : 1;
  if (schedules.length > maxSchedules) return 1;
  if (schedules.some(({ end }) => end && !parseCron(end)?.isWeekly)) return 1;

  const triggers = (key: 'start' | 'end', state: Trigger['state']): Trigger[] =>
    schedules.flatMap(({ [key]: line, location }) => {
      const cron = line && parseCron(line);
      const offset = IANAZone.create(location || 'UTC').offset(firstDay) || 0;
      return cron && cron.isWeekly ? [{ cron, offset, state }] : [];
    });
  // Waking comes last, and so wins a minute that both name.
  const timeline = timelineOf([
    ...triggers('start', asleep),
    ...triggers('end', awake),
  ]);
  if (!timeline.includes(awake)) return 1;

  // The period repeats, so it begins as it ends.
  let state = timeline.findLast(Boolean);
  let minutesAwake = 0;
  for (const next of timeline) {
    state = next || state;
    if (state === awake) minutesAwake++;
  }
  return round(minutesAwake / timeline.length, 4);
}

/** For each minute of a week: the state that it sets, or 0. */
function timelineOf(triggers: Trigger[]): Uint8Array {
  const days = 7;
  const timeline = new Uint8Array(days * dayMinutes);
  for (const { cron, offset, state } of triggers) {
    for (let day = 0; day < days; day++) {
      if (!cron.firesOn(new Date(firstDay + day * dayMs))) continue;
      const midnight = timeline.length + day * dayMinutes - offset;
      for (const hour of cron.hours) {
        for (const minute of cron.minutes) {
          timeline[(midnight + hour * 60 + minute) % timeline.length] = state;
        }
      }
    }
  }
  return timeline;
}
