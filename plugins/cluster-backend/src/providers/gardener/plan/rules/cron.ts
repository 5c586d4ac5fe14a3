import { parseDuration } from '../../../../connectors/kubernetes';
import { suggest } from '../../../shared/suggest';

interface Field {
  title: string;
  min: number;
  max: number;
  names?: string[];
}

const weekday: Field = {
  title: 'weekday',
  min: 0,
  max: 6,
  names: 'sun mon tue wed thu fri sat'.split(' '),
};

export const cronFields: Field[] = [
  { title: 'minute', min: 0, max: 59 },
  { title: 'hour', min: 0, max: 23 },
  { title: 'day of the month', min: 1, max: 31 },
  {
    title: 'month',
    min: 1,
    max: 12,
    names: 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' '),
  },
  weekday,
];

const descriptors = [
  '@yearly',
  '@annually',
  '@monthly',
  '@weekly',
  '@daily',
  '@midnight',
  '@hourly',
];

/**
 * Why Gardener would refuse a cron line, if it would. Its parser is robfig/cron
 * 1.2, and the npm parsers accept more than that: weekday 7, L, # and seconds.
 */
export function cronFault(line: string): string | undefined {
  if (line.startsWith('@every ')) {
    return parseDuration(line.slice('@every '.length)) === undefined
      ? '@every takes a duration, such as 1h30m.'
      : undefined;
  }
  if (line.startsWith('@')) {
    return descriptors.includes(line)
      ? undefined
      : `There is no ${line}. ${suggest(line, descriptors)}`;
  }
  const parts = line.split(/\s+/).filter(Boolean);
  if (parts.length !== cronFields.length) {
    return `A cron line has five fields (minute, hour, day, month, weekday), and this has ${parts.length}. Write it like "0 18 * * 1-5".`;
  }
  return parts
    .flatMap((part, index) =>
      part
        .split(',')
        .filter(Boolean)
        .map(term => termFault(term, cronFields[index])),
    )
    .find(Boolean);
}

function termFault(term: string, field: Field): string | undefined {
  const [range, step = '1', ...moreSteps] = term.split('/');
  if (moreSteps.length > 0 || !numberOf(step)) {
    return `In "${term}", the step after / must be one number from 1 up.`;
  }
  const bounds = range.split('-');
  if (bounds[0] === '*' || bounds[0] === '?') return undefined;

  const { title, min, max, names = [] } = field;
  const values = bounds.map(bound => {
    const named = names.indexOf(bound.toLowerCase());
    return named >= 0 ? named + min : (numberOf(bound) ?? NaN);
  });
  if (
    values.length > 2 ||
    !values.every(value => value >= min && value <= max)
  ) {
    const sunday =
      field === weekday && values.includes(7) ? ' Sunday is 0.' : '';
    return `"${term}" is no ${title}. Use ${min} to ${max}.${sunday}`;
  }
  return values[0] > values[1]
    ? `"${term}" runs backwards. Use ${values[0]}-${max},${min}-${values[1]}.`
    : undefined;
}

function numberOf(text: string): number | undefined {
  return /^\+?\d+$/.test(text) ? Number(text) : undefined;
}
