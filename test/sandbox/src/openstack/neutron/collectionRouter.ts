import { Router } from 'express';
import { pick, sortBy, union } from 'lodash';
import { z } from 'zod';
import {
  handle,
  pageOf,
  passesTagFilters,
  Refusal,
  tagFilters,
  urlOf,
} from '../http';
import { text, type Behaviour } from './behaviour';
import { notFound, type Kind, type Networking, type Rows } from './Networking';

const notFilters = ['fields', 'limit', 'marker', 'sort_key', 'sort_dir'];
const commonFilters = ['id', 'project_id', 'tenant_id', 'description'];

function matches(value: unknown, wanted: string): boolean {
  if (Array.isArray(value)) return value.some(item => matches(item, wanted));
  if (typeof value === 'boolean') return `${value}` === wanted.toLowerCase();
  if (value && typeof value === 'object')
    return Object.entries(value).some(entry => entry.join('=') === wanted);
  return String(value) === wanted;
}

function filtersIn(query: URLSearchParams, known: string): string[] {
  const filters = [...query.keys()].filter(
    key => ![...notFilters, ...tagFilters].includes(key),
  );
  const unknown = filters.filter(
    key => ![...commonFilters, ...known.split(' ')].includes(key),
  );
  if (unknown.length)
    throw new Refusal(
      400,
      `['${unknown.join("', '")}'] is invalid attribute for filtering`,
    );
  return filters;
}

/** The routes that every kind has, to be served under its collection's path. */
export function collectionRouter<K extends Kind>(
  db: Networking,
  behaviour: Behaviour<K>,
  pageSize: number,
): Router {
  const { kind, update, beforeDelete } = behaviour;
  const view = (row: Rows[K]): Rows[K] => ({
    ...row,
    ...behaviour.derived(db, row),
  });
  const unwrap = (body: unknown): unknown =>
    z.object({ [kind]: z.looseObject({}) }).parse(body)[kind];

  const router = Router()
    .get(
      '/',
      handle((request, response, caller) => {
        const query = urlOf(request).searchParams;
        const filters = filtersIn(query, behaviour.filters);
        const found = sortBy(db.all(kind, caller), 'id')
          .map(view)
          .filter(
            row =>
              passesTagFilters(query, row.tags) &&
              filters.every(key =>
                query
                  .getAll(key)
                  .some(wanted => matches(row[key as keyof Rows[K]], wanted)),
              ),
          );
        const { page, next } = pageOf(request, found, pageSize, marker =>
          notFound(kind, marker),
        );
        const fields = query.getAll('fields');
        response.json({
          [`${kind}s`]: page.map(row =>
            fields.length ? pick(row, fields) : row,
          ),
          [`${kind}s_links`]: next && [{ rel: 'next', href: next }],
        });
      }),
    )
    .post(
      '/',
      handle(({ body }, response, caller) => {
        const { limit, used } = db.usage(kind, caller.projectId);
        if (limit >= 0 && used >= limit)
          throw new Refusal(
            409,
            `Quota exceeded for resources: ['${kind}'].`,
            'OverQuota',
          );
        const row = behaviour.create(db, unwrap(body), caller);
        response.status(201).json({ [kind]: view(row) });
      }),
    )
    .get(
      '/:id',
      handle(({ params }, response, caller) =>
        response.json({ [kind]: view(db.get(kind, params.id, caller)) }),
      ),
    )
    .put(
      '/:id/tags',
      handle(({ params, body }, response, caller) => {
        const { tags } = z.object({ tags: z.array(text) }).parse(body);
        db.put(kind, { ...db.get(kind, params.id, caller), tags });
        response.json({ tags });
      }),
    )
    .put(
      '/:id/tags/:tag',
      handle(({ params }, response, caller) => {
        const row = db.get(kind, params.id, caller);
        const tags = union(row.tags, [text.parse(params.tag)]);
        db.put(kind, { ...row, tags });
        response.status(201).json(null);
      }),
    );
  if (update)
    router.put(
      '/:id',
      handle(({ params, body }, response, caller) => {
        const old = db.get(kind, params.id, caller);
        const row = db.put(kind, update(db, old, unwrap(body), caller));
        response.json({ [kind]: view(row) });
      }),
    );
  if (beforeDelete)
    router.delete(
      '/:id',
      handle(({ params }, response, caller) => {
        beforeDelete(db, db.get(kind, params.id, caller));
        db.remove(kind, params.id);
        response.status(204).end();
      }),
    );
  return router;
}
