import type { JSX } from 'react';
import { Loaded } from '../ui/Loaded';
import { pageSize } from '../ui/useListParams';
import type { FilterProps } from './AuditFilters';
import { logFilterOf } from './filters';
import { LogTable } from './LogTable';
import { fileNameFor } from './period';
import { useAuditEntries } from './queries';
import { Results } from './Results';

const words = {
  one: 'entry',
  many: 'entries',
  empty: 'Every request, vote, step, refusal and kubeconfig leaves one here.',
};

export function LogView(props: FilterProps): JSX.Element {
  const { filters, params } = props;
  const filter = logFilterOf(filters);
  const { cursor } = params.paging;
  const query = useAuditEntries({ ...filter, cursor, limit: pageSize });
  return (
    <Loaded query={query} what="the log">
      {page => (
        <Results
          {...props}
          query={query}
          page={page}
          filtered={Object.values(filter).some(Boolean)}
          words={words}
          csv={{
            fileName: fileNameFor('slipway-log', filters),
            fetch: api => api.downloadAuditEntries(filter),
          }}
        >
          <LogTable entries={page.items} />
        </Results>
      )}
    </Loaded>
  );
}
