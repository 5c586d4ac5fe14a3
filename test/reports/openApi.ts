import * as common from '@slipway/plugin-cluster-common';
import { camelCase, set, upperFirst, xor } from 'lodash';
import { stringify } from 'yaml';
import { z } from 'zod';
import {
  createDocument,
  type ZodOpenApiOperationObject,
  type ZodOpenApiPathsObject,
} from 'zod-openapi';
import { version } from '../../plugins/cluster-backend/package.json';
import { servedRoutes } from '../system/harness/servedRoutes';
import { type Operation, operations } from './operations';

const parameter = /:(\w+)/g;

const refusalSchema = z.object({
  error: z.object({ name: z.string(), message: z.string() }),
  findings: z.array(common.findingSchema).optional(),
});

const asJson = (schema: z.ZodType) => ({ 'application/json': { schema } });

function describeOperation(
  route: string,
  { summary, query, body, answer, status }: Operation,
): ZodOpenApiOperationObject {
  const names = [...route.matchAll(parameter)].map(([, name]) => name);
  return {
    operationId: camelCase(route),
    summary,
    requestParams: {
      path: z.object(Object.fromEntries(names.map(name => [name, z.string()]))),
      ...(query && { query }),
    },
    requestBody: body && { required: true, content: asJson(body) },
    responses: {
      [status ?? 200]: {
        description: 'Success',
        content: typeof answer === 'string' ? { [answer]: {} } : asJson(answer),
      },
      default: { description: 'A refusal', content: asJson(refusalSchema) },
    },
  };
}

/** `planSchema` as `Plan`, and so on, where it is an object or a set of words. */
function namedSchemas(): Record<string, z.ZodType> {
  const named = Object.entries({ ...common, refusalSchema }).filter(
    ([name, value]) =>
      value instanceof z.ZodType && !/(Query|Filter|Order)Schema$/.test(name),
  );
  return Object.fromEntries(
    named.map(([name, schema]) => [
      upperFirst(name.replace(/Schema$/, '')),
      schema as z.ZodType,
    ]),
  );
}

export function describeHttp(): string {
  const strays = xor(Object.keys(operations), servedRoutes());
  if (strays.length > 0) {
    throw new Error(`Either served or described, and not both: ${strays}`);
  }
  const paths: ZodOpenApiPathsObject = {};
  for (const [route, operation] of Object.entries(operations)) {
    const [method, path] = route.split(' ');
    set(
      paths,
      [path.replace(parameter, '{$1}'), method.toLowerCase()],
      describeOperation(route, operation),
    );
  }
  const document = createDocument(
    {
      openapi: '3.1.0',
      info: { title: 'Slipway', version },
      servers: [{ url: '/api/cluster' }],
      security: [{ backstage: [] }],
      paths,
      components: {
        schemas: namedSchemas(),
        securitySchemes: { backstage: { type: 'http', scheme: 'bearer' } },
      },
    },
    {
      // A value of a spec can be any JSON.
      allowEmptySchema: { custom: true },
    },
  );
  return `# Written by \`npm run reports\`, from the zod schemas.\n${stringify(document, { aliasDuplicateObjects: false })}`;
}
