import { Button, TablePagination } from '@backstage/ui';
import { hasErrors } from '@slipway/plugin-cluster-common';
import chunk from 'lodash/chunk';
import range from 'lodash/range';
import { type JSX, useState } from 'react';
import { findingsAt } from '../../findings';
import type { EditorProps } from '../../spec/editor';
import { listAt } from '../../spec/paths';
import { HostEditor } from './HostEditor';

/** Every keystroke draws each host's inputs again. */
const pageSize = 10;

/** The inputs of the hosts from an index on, a page at a time. */
export function HostPages({
  from = 0,
  ...props
}: EditorProps & { from?: number }): JSX.Element {
  const [chosen, setChosen] = useState(0);
  const indexes = range(from, listAt(props.spec, 'hosts').length, 1);
  const pages = chunk(indexes, pageSize);
  const page = Math.max(0, Math.min(chosen, pages.length - 1));
  const failing = pages.map(hosts =>
    hasErrors(
      findingsAt(props.findings, ...hosts.map(index => `hosts[${index}]`)),
    ),
  );
  return (
    <>
      {pages[page]?.map(index => (
        <HostEditor key={index} {...props} index={index} />
      ))}
      {pages.length > 1 && (
        <TablePagination
          pageSize={pageSize}
          showPageSizeOptions={false}
          offset={page * pageSize}
          totalCount={indexes.length}
          hasPreviousPage={page > 0}
          hasNextPage={page < pages.length - 1}
          onPreviousPage={() => setChosen(page - 1)}
          onNextPage={() => setChosen(page + 1)}
        />
      )}
      {failing.includes(true) && !failing[page] && (
        <div>
          <Button
            variant="secondary"
            onPress={() => setChosen(failing.indexOf(true))}
          >
            Show hosts with errors
          </Button>
        </div>
      )}
    </>
  );
}
