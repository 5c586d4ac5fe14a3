import { useSearchParams } from 'react-router-dom';

export const pageSize = 20;

export interface Paging {
  cursor: string | undefined;
  pagesBefore: number;
  next(cursor: string): void;
  previous(): void;
}

export interface ListParams {
  get(filter: string): string | undefined;
  /** Also returns to the first page. An empty value removes the filter. */
  set(filter: string, value: string | undefined): void;
  /** As `set`, for several filters in one step. */
  setAll(values: Record<string, string | undefined>): void;
  clear(): void;
  keepOnly(...filters: string[]): void;
  paging: Paging;
}

/** A list's filters and page, kept in the URL. */
export function useListParams(): ListParams {
  const [params, setParams] = useSearchParams();
  // The backend pages forwards only, so the way back is the cursors so far.
  const cursors = params.getAll('cursor');

  function withCursors(trail: string[]): URLSearchParams {
    const changed = new URLSearchParams(params);
    changed.delete('cursor');
    trail.forEach(cursor => changed.append('cursor', cursor));
    return changed;
  }

  function setAll(values: Record<string, string | undefined>): void {
    const changed = withCursors([]);
    for (const [filter, value] of Object.entries(values)) {
      if (value) {
        changed.set(filter, value);
      } else {
        changed.delete(filter);
      }
    }
    setParams(changed, { replace: true });
  }

  return {
    get: filter => params.get(filter) || undefined,
    set: (filter, value) => setAll({ [filter]: value }),
    setAll,
    clear: () => setParams({}),
    keepOnly: (...filters) =>
      setParams([...params].filter(([key]) => filters.includes(key))),
    paging: {
      cursor: cursors.at(-1),
      pagesBefore: cursors.length,
      next: cursor => setParams(withCursors([...cursors, cursor])),
      previous: () => setParams(withCursors(cursors.slice(0, -1))),
    },
  };
}
