import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import {
  type ClusterFilter,
  clusterEntityType,
  environmentSchema,
  healthSchema,
  phaseSchema,
} from '@slipway/plugin-cluster-common';
import { useQuery } from '@tanstack/react-query';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { useTargets } from '../api/queries';
import { declarationOf } from '../targets/providers';
import { ChoiceFilter, TextFilter } from '../ui/filters';
import { shortName } from '../ui/format';
import styles from './ClusterFilters.module.css';

const flags = ['true', 'false'];
const horizonsInDays = ['1', '7', '30', '90'];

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
    // The catalog reads every cluster's entity to answer.
    staleTime: 60_000,
  });
  return (data?.facets[facet] ?? []).map(owner => owner.value).sort();
}

export function ClusterFilters(props: {
  filters: ClusterFilter;
  /** The value is as a query string has it. An empty one removes the filter. */
  onChange(key: keyof ClusterFilter, value: string | undefined): void;
}): JSX.Element {
  const { filters, onChange } = props;
  const targets = useTargets().data ?? [];
  const owners = useOwners();
  return (
    <div className={styles.filters} role="search">
      <TextFilter
        label="Search by name"
        value={filters.q}
        onChange={q => onChange('q', q)}
      />
      <ChoiceFilter
        label="Target"
        value={filters.target}
        choices={targets.map(target => target.name)}
        onChange={target => onChange('target', target)}
      />
      <ChoiceFilter
        label="Owner"
        value={filters.owner}
        choices={owners}
        nameOf={shortName}
        onChange={owner => onChange('owner', owner)}
      />
      <ChoiceFilter
        label="Phase"
        value={filters.phase}
        choices={phaseSchema.options}
        nameOf={upperFirst}
        onChange={phase => onChange('phase', phase)}
      />
      <ChoiceFilter
        label="Health"
        value={filters.health}
        choices={healthSchema.options}
        nameOf={upperFirst}
        onChange={health => onChange('health', health)}
      />
      <ChoiceFilter
        label="Provider"
        value={filters.provider}
        choices={targets.map(target => target.provider)}
        nameOf={provider => declarationOf(provider)?.title ?? provider}
        onChange={provider => onChange('provider', provider)}
      />
      <TextFilter
        label="Version"
        value={filters.version}
        onChange={version => onChange('version', version)}
      />
      <ChoiceFilter
        label="Environment"
        value={filters.environment}
        choices={environmentSchema.options}
        nameOf={upperFirst}
        onChange={environment => onChange('environment', environment)}
      />
      <ChoiceFilter
        label="Management"
        anyName="Managed or not"
        value={filters.managed?.toString()}
        choices={flags}
        nameOf={flag => (flag === 'true' ? 'Managed' : 'Discovered')}
        onChange={managed => onChange('managed', managed)}
      />
      <ChoiceFilter
        label="Drift"
        anyName="Drifted or not"
        value={filters.drifted?.toString()}
        choices={flags}
        nameOf={flag => (flag === 'true' ? 'Drifted' : 'Not drifted')}
        onChange={drifted => onChange('drifted', drifted)}
      />
      <ChoiceFilter
        label="End date"
        value={filters.expiresInDays?.toString()}
        choices={horizonsInDays}
        nameOf={days =>
          `Ends within ${days === '1' ? 'a day' : `${days} days`}`
        }
        onChange={days => onChange('expiresInDays', days)}
      />
    </div>
  );
}
