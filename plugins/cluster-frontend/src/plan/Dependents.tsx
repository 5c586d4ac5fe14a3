import { parseEntityRef } from '@backstage/catalog-model';
import { Text } from '@backstage/ui';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { EntityLink } from '../ui/EntityLink';
import { RowItem, Rows } from '../ui/Rows';

export function Dependents(props: { entityRefs: string[] }): JSX.Element {
  if (props.entityRefs.length === 0) {
    return (
      <Text as="p" color="secondary">
        Nothing in the catalog depends on this cluster.
      </Text>
    );
  }
  return (
    <Rows label="Dependents">
      {props.entityRefs.map(entityRef => (
        <RowItem
          key={entityRef}
          lead={
            <Text color="secondary">
              {upperFirst(parseEntityRef(entityRef).kind)}
            </Text>
          }
        >
          <span>
            <EntityLink entityRef={entityRef} />
          </span>
        </RowItem>
      ))}
    </Rows>
  );
}
