import { DatePicker, Select } from '@backstage/ui';
import { parseDate } from '@internationalized/date';
import { environmentSchema } from '@slipway/plugin-cluster-common';
import upperFirst from 'lodash/upperFirst';
import type { JSX, ReactNode } from 'react';
import { useTargets } from '../api/queries';
import { ChoiceFilter, TextFilter } from '../ui/filters';
import { useNow } from '../ui/Time';
import type { ListParams } from '../ui/useListParams';
import styles from './audit.module.css';
import { eventNames } from './auditWords';
import type { Filters } from './filters';
import { usualPeriods } from './period';

export interface FilterProps {
  filters: Filters;
  params: ListParams;
}

function PeriodFilter({ filters, params }: FilterProps): JSX.Element {
  const periods = usualPeriods(useNow());
  const [chosen] = [...periods].find(
    ([, { from, to }]) => from === filters.from && to === filters.to,
  ) ?? [null];
  const day = (end: 'from' | 'to', label: string): JSX.Element => (
    <DatePicker
      label={label}
      value={filters[end] ? parseDate(filters[end]) : null}
      onChange={date => params.set(end, date?.toString())}
    />
  );
  return (
    <>
      <Select
        label="Period"
        placeholder="Custom"
        options={[...periods.keys()].map(id => ({ id, label: id }))}
        value={chosen}
        onChange={name => {
          const { from, to } = periods.get(`${name}`) ?? filters;
          params.setAll({ from, to });
        }}
      />
      {day('from', 'First day (UTC)')}
      {day('to', 'Last day (UTC)')}
    </>
  );
}

/** Those that the report and the log share, then the log's own. */
export function AuditFilters(
  props: FilterProps & { children?: ReactNode },
): JSX.Element {
  const { filters, params } = props;
  const targets = useTargets().data ?? [];
  return (
    <div className={styles.filters} role="search">
      <PeriodFilter filters={filters} params={params} />
      <ChoiceFilter
        label="Environment"
        value={filters.environment}
        choices={environmentSchema.options}
        nameOf={upperFirst}
        onChange={environment => params.set('environment', environment)}
      />
      <ChoiceFilter
        label="Target"
        value={filters.target}
        choices={targets.map(({ name }) => name)}
        onChange={target => params.set('target', target)}
      />
      {props.children}
    </div>
  );
}

export function LogFilters({ filters, params }: FilterProps): JSX.Element {
  const text = (key: keyof Filters, label: string): JSX.Element => (
    <TextFilter
      label={label}
      value={filters[key]}
      onChange={value => params.set(key, value)}
    />
  );
  return (
    <>
      <ChoiceFilter
        label="Event"
        value={filters.event}
        choices={[...eventNames.keys()]}
        nameOf={event => eventNames.get(event) ?? event}
        onChange={event => params.set('event', event)}
      />
      {text('name', 'Cluster name')}
      {text('actor', 'Actor')}
      {text('requestId', 'Request id')}
    </>
  );
}
