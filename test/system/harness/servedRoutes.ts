import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { repository } from './folders';

const source = join(repository, 'plugins/cluster-backend/src');
const importsExpress = /from 'express(-promise-router)?'/;
const route = /\.(get|post|put|patch|delete|all|route)\(\s*['`](\/[^'`]*)/g;

/** The routes in the backend plugin's source, as in `GET /targets`. */
export function servedRoutes(): string[] {
  return readdirSync(source, { recursive: true, encoding: 'utf8' })
    .filter(
      file => file.endsWith('.ts') && !/\.test\.|__testUtils__/.test(file),
    )
    .map(file => readFileSync(join(source, file), 'utf8'))
    .filter(text => importsExpress.test(text))
    .flatMap(text => [...text.matchAll(route)])
    .map(([, method, path]) => `${method.toUpperCase()} ${path}`);
}
