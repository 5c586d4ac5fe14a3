import { stringifyEntityRef } from '@backstage/catalog-model';
import { useApi } from '@backstage/core-plugin-api';
import { catalogApiRef } from '@backstage/plugin-catalog-react';
import { Flex } from '@backstage/ui';
import { useQuery } from '@tanstack/react-query';
import union from 'lodash/union';
import { type JSX, useEffect } from 'react';
import { clusterApiRef } from '../../api/clusterApiRef';
import { shortName } from '../../ui/format';
import { Failure } from '../Failure';
import type { InputProps } from './Annotated';
import { ChoiceInput } from './ChoiceInput';

interface OwnerInputProps extends Omit<InputProps<string>, 'label' | 'hint'> {
  /** Otherwise the choice is among one's own groups, unless one is an approver. */
  anyGroup?: boolean;
}

/** Starts off with the user's group, if they have only one. */
export function OwnerInput({
  anyGroup = false,
  ...input
}: OwnerInputProps): JSX.Element {
  const { value, onChange } = input;
  const api = useApi(clusterApiRef);
  const catalog = useApi(catalogApiRef);
  const { data, error, refetch } = useQuery({
    queryKey: ['form', 'owners', anyGroup],
    queryFn: async () => {
      const { groups, approver } = await api.getCaller();
      if (!approver && !anyGroup) return { own: groups, allowed: groups };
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
    if (only && !value) onChange(only);
  }, [only, value, onChange]);

  return (
    <Flex direction="column" gap="2">
      <ChoiceInput
        {...input}
        label="Owner"
        hint={
          data?.allowed.length === 0
            ? 'A cluster belongs to a group, and the catalog has you in none.'
            : 'The group that looks after the cluster.'
        }
        choices={data?.allowed.map(id => ({ id, label: shortName(id) }))}
        unlistedMark={
          anyGroup ? 'not in the catalog' : 'not one of your groups'
        }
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
