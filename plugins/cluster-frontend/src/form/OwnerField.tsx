import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { Flex } from '@backstage/ui';
import { useQuery } from '@tanstack/react-query';
import union from 'lodash/union';
import { type JSX, useEffect } from 'react';
import { clusterApiRef } from '../api/clusterApiRef';
import { shortName } from '../ui/format';
import { Failure } from './Failure';
import { findingsAt } from './findings';
import { useClusterForm } from './FormContext';
import { ChoiceInput } from './inputs/ChoiceInput';

export function OwnerField(): JSX.Element {
  const { values, setValues, livePlan } = useClusterForm();
  const api = useApi(clusterApiRef);
  const catalog = useApi(catalogApiRef);
  const { data, error, refetch } = useQuery({
    queryKey: ['form', 'owners'],
    queryFn: async () => {
      const { groups, approver } = await api.getCaller();
      if (!approver) return { own: groups, allowed: groups };
      const { items } = await catalog.getEntities({
        filter: { kind: 'Group' },
        fields: ['kind', 'metadata.name', 'metadata.namespace'],
      });
      return {
        own: groups,
        allowed: union(groups, items.map(stringifyEntityRef).sort()),
      };
    },
  });

  const only = data?.own.length === 1 ? data.own[0] : undefined;
  useEffect(() => {
    if (only && !values.owner) setValues({ owner: only });
  }, [only, values.owner, setValues]);

  return (
    <Flex direction="column" gap="2">
      <ChoiceInput
        label="Owner"
        hint={
          data?.allowed.length === 0
            ? 'A cluster belongs to a group, and the catalog has you in none.'
            : 'The group that looks after the cluster.'
        }
        choices={data?.allowed.map(id => ({
          id,
          label: shortName(id),
        }))}
        unlistedMark="not one of your groups"
        value={values.owner}
        onChange={owner => setValues({ owner })}
        findings={findingsAt(livePlan.findings, 'owner')}
      />
      {error && (
        <Failure
          title="Your groups could not be read"
          error={error}
          onRetry={refetch}
        />
      )}
    </Flex>
  );
}
