import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { SearchField, Select } from '@backstage/ui';
import {
  type ClusterQuery,
  clusterEntityType,
  healthSchema,
  phaseSchema,
} from '@slipway/plugin-cluster-common';
import { useQuery } from '@tanstack/react-query';
import upperFirst from 'lodash/upperFirst';
import { type JSX, useEffect, useState } from 'react';
import { useTargets } from '../api/queries';
import { shortName } from '../ui/format';
import styles from './ClusterFilters.module.css';

export type Filters = Omit<ClusterQuery, 'limit' | 'cursor'>;

// No target, owner, health or phase can have this name.
const any = '*';

function Filter(props: {
  label: string;
  value: string | undefined;
  choices: readonly string[];
  nameOf?(choice: string): string;
  onChange(value: string | undefined): void;
}): JSX.Element {
  const { label, value, nameOf = String, onChange } = props;
  // A link may filter by something that is not on offer, and that must show.
  const choices = new Set(value ? [...props.choices, value] : props.choices);
  return (
    <Select
      aria-label={label}
      value={value ?? any}
      onChange={choice => onChange(choice === any ? undefined : `${choice}`)}
      options={[
        { id: any, label: `Any ${label.toLowerCase()}` },
        ...[...choices].map(id => ({ id, label: nameOf(id) })),
      ]}
    />
  );
}

function Search(props: {
  value: string;
  onChange(value: string): void;
}): JSX.Element {
  const { value, onChange } = props;
  // What is typed goes to the URL, and so to the server, after a pause.
  const [draft, setDraft] = useState<string>();
  useEffect(() => {
    if (draft === undefined) {
      return undefined;
    }
    const timer = setTimeout(() => {
      onChange(draft);
      setDraft(undefined);
    }, 250);
    return () => clearTimeout(timer);
  }, [draft, onChange]);
  return (
    <SearchField
      aria-label="Search by name"
      placeholder="Search by name"
      maxLength={253}
      value={draft ?? value}
      onChange={setDraft}
    />
  );
}

function useOwners(): string[] {
  const catalog = useApi(catalogApiRef);
  const facet = 'relations.ownedBy';
  const { data } = useQuery({
    queryKey: ['owners'],
    queryFn: () =>
      catalog.getEntityFacets({
        filter: { kind: 'Resource', 'spec.type': clusterEntityType },
        facets: [facet],
      }),
  });
  return (data?.facets[facet] ?? []).map(owner => owner.value).sort();
}

export function ClusterFilters(props: {
  filters: Filters;
  onChange(filter: keyof Filters, value: string | undefined): void;
}): JSX.Element {
  const { filters, onChange } = props;
  const targets = useTargets().data ?? [];
  const owners = useOwners();
  return (
    <div className={styles.filters} role="search">
      <Search value={filters.q ?? ''} onChange={q => onChange('q', q)} />
      <Filter
        label="Target"
        value={filters.target}
        choices={targets.map(target => target.name)}
        onChange={target => onChange('target', target)}
      />
      <Filter
        label="Owner"
        value={filters.owner}
        choices={owners}
        nameOf={shortName}
        onChange={owner => onChange('owner', owner)}
      />
      <Filter
        label="Phase"
        value={filters.phase}
        choices={phaseSchema.options}
        nameOf={upperFirst}
        onChange={phase => onChange('phase', phase)}
      />
      <Filter
        label="Health"
        value={filters.health}
        choices={healthSchema.options}
        nameOf={upperFirst}
        onChange={health => onChange('health', health)}
      />
    </div>
  );
}
