import type { Plan } from '@slipway/plugin-cluster-common';
import sortBy from 'lodash/sortBy';
import upperFirst from 'lodash/upperFirst';
import type { JSX } from 'react';
import { type DataColumn, DataTable } from '../ui/DataTable';
import { Hint, Part } from '../ui/layout';

type Resource = NonNullable<Plan['resources']>[string][number] & { id: string };

const columns: DataColumn<Resource>[] = [
  {
    label: 'Resource',
    width: '45%',
    cell: ({ title, isTemporary }) => (
      <>
        {upperFirst(title)}
        {isTemporary && <Hint>Only during the install</Hint>}
      </>
    ),
  },
  { label: 'Details', cell: ({ detail }) => detail },
];

/** A table for each project, so that its owners need read only theirs. Titles start with the kind, so like sorts with like. */
export function ResourceTables({ plan }: { plan: Plan }): JSX.Element {
  const fate = plan.intent.operation === 'delete' ? 'Removed from' : 'Made in';
  return (
    <>
      {Object.entries(plan.resources ?? {}).map(([project, resources]) => (
        <Part key={project} title={`${fate} the project ${project}`}>
          <DataTable
            label={`Resources in ${project}`}
            columns={columns}
            items={sortBy(resources, ({ title }) => title.toLowerCase()).map(
              (resource, index) => ({ ...resource, id: `${index}` }),
            )}
            idOf={({ id }) => id}
          />
        </Part>
      ))}
    </>
  );
}
