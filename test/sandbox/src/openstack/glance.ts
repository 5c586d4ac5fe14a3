import { STATUS_CODES } from 'node:http';
import { Router } from 'express';
import {
  answerErrors,
  originOf,
  pageOf,
  Refusal,
  requireToken,
  urlOf,
  type Validate,
} from './http';
import { images } from './seed';

const described = images.map(image => ({
  ...image,
  visibility: 'public',
  os_hidden: false,
  protected: false,
  disk_format: 'qcow2',
  container_format: 'bare',
  size: 644_874_240,
  tags: [],
  created_at: '2024-01-01T00:00:00Z',
  updated_at: '2024-01-01T00:00:00Z',
  self: `/v2/images/${image.id}`,
  file: `/v2/images/${image.id}/file`,
  schema: '/v2/schemas/image',
}));

const notFilters = ['limit', 'marker', 'sort', 'sort_key', 'sort_dir'];

/** Image v2, read-only. Its links leave out the path that it is served under. */
export function glanceRouter(validate: Validate, pageSize: number): Router {
  return Router()
    .get('/', (request, response) => {
      const href = `${originOf(request)}${request.baseUrl}/v2/`;
      response.status(300).json({
        versions: [
          { id: 'v2.15', status: 'CURRENT', links: [{ rel: 'self', href }] },
        ],
      });
    })
    .use(requireToken(validate))
    .get('/v2/images', (request, response) => {
      const filters = [...urlOf(request).searchParams].filter(
        ([key]) => !notFilters.includes(key),
      );
      const { page, next } = pageOf(
        request,
        described.filter((image: Record<string, unknown>) =>
          filters.every(([key, value]) => String(image[key]) === value),
        ),
        pageSize,
        marker => new Refusal(400, `No image found with ID ${marker}`),
      );
      response.json({
        images: page,
        first: '/v2/images',
        next: next && `/v2/images${next.search}`,
        schema: '/v2/schemas/images',
      });
    })
    .get('/v2/images/:id', ({ params }, response) => {
      const image = described.find(({ id }) => id === params.id);
      if (!image) throw new Refusal(404, `No image found with ID ${params.id}`);
      response.json(image);
    })
    .use(
      answerErrors(
        ({ status, message }) =>
          `${status} ${STATUS_CODES[status]}\n\n${message}\n\n`,
      ),
    );
}
