import type { JSX } from 'react';
import { Loaded } from '../ui/Loaded';
import { pageSize } from '../ui/useListParams';
import type { FilterProps } from './AuditFilters';
import { reportFilterOf } from './filters';
import { fileNameFor } from './period';
import { useAuditReport } from './queries';
import { ReportTable } from './ReportTable';
import { Results } from './Results';
import { Totals } from './Totals';

const words = {
  one: 'change',
  many: 'changes',
  empty:
    'A change appears here once it is approved, or seen to be made outside Slipway.',
};

export function ReportView(props: FilterProps): JSX.Element {
  const { filters, params } = props;
  const filter = reportFilterOf(filters);
  const { cursor } = params.paging;
  const query = useAuditReport({ ...filter, cursor, limit: pageSize });
  return (
    <Loaded query={query} what="the report">
      {report => (
        <>
          <Totals
            totals={report.totals}
            chosen={filters.kind}
            onChoose={kind => params.set('kind', kind)}
          />
          <Results
            {...props}
            query={query}
            page={report}
            filtered={Object.values(filter).some(Boolean)}
            words={words}
            csv={{
              fileName: fileNameFor('slipway-changes', filters),
              fetch: api => api.downloadAuditReport(filter),
            }}
          >
            <ReportTable rows={report.items} />
          </Results>
        </>
      )}
    </Loaded>
  );
}
