import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { escapeRegExp, isEmpty, isPlainObject, memoize } from 'lodash';
import type { ApiRequest } from './Apis';
import type { Json } from './types';

const documents = [
  'compute.v1',
  'dns.v1',
  'storage.v1',
  'iamcredentials.v1',
  'iam.v1',
  'cloudresourcemanager.v1',
  'cloudresourcemanager.v3',
  'serviceusage.v1',
];

interface Method {
  document: Json;
  method: Json;
  /** Tells this method from its neighbours. */
  flat: RegExp;
  /** Captures the parameters of the path. */
  named: RegExp;
}

function patternOf(template: string): RegExp {
  const source = template.split(/\{(.+?)\}/).map((part, index) => {
    if (index % 2 === 0) return escapeRegExp(part);
    return part.startsWith('+')
      ? `(?<${part.slice(1)}>.+)`
      : `(?<${part}>[^/:]+)`;
  });
  return new RegExp(`^${source.join('')}$`);
}

function methodsIn(document: Json, resource: Json): Method[] {
  const own = Object.values<Json>(resource.methods ?? {}).flatMap(method => {
    const base = `/${document.servicePath}`;
    const upload = method.mediaUpload?.protocols.simple.path;
    const paths = [
      [base + (method.flatPath ?? method.path), base + method.path],
      ...(upload ? [[upload, upload]] : []),
    ];
    return paths.map(([flat, named]) => ({
      document,
      method,
      flat: patternOf(flat),
      named: patternOf(named),
    }));
  });
  return [
    ...own,
    ...Object.values<Json>(resource.resources ?? {}).flatMap(inner =>
      methodsIn(document, inner),
    ),
  ];
}

const load = memoize((folder: string): Method[] =>
  documents.flatMap(name => {
    const document = JSON.parse(
      readFileSync(join(folder, `${name}.json`), 'utf8'),
    );
    return methodsIn(document, document);
  }),
);

const types: Record<string, (value: unknown) => boolean> = {
  any: () => true,
  array: Array.isArray,
  boolean: value => typeof value === 'boolean',
  integer: Number.isInteger,
  number: Number.isFinite,
  object: isPlainObject,
  string: value => typeof value === 'string',
};

function checkValue(
  found: Method,
  given: Json,
  value: Json[string],
  where: string,
): string[] {
  const schema: Json = given.$ref ? found.document.schemas[given.$ref] : given;
  if (value === null) return [];
  if (!types[schema.type](value))
    return [`${where} must be of type ${schema.type}`];
  if (schema.enum && !schema.enum.includes(value))
    return [`${where} cannot be ${value}`];
  if (/^u?int64$/.test(schema.format) && !/^-?\d+$/.test(value))
    return [`${where} must be a whole number`];
  // The pattern of a list, such as an instance's tags, is for each of its items.
  const fits = (text: string): boolean =>
    new RegExp(`^(?:${schema.pattern})$`).test(text);
  if (schema.pattern && ![value].flat().every(fits))
    return [`${where} must match ${schema.pattern}`];
  if (value < Number(schema.minimum) || value > Number(schema.maximum))
    return [`${where} is out of range`];
  if (schema.type === 'array') {
    return value.flatMap((item: unknown, index: number) =>
      checkValue(found, schema.items, item, `${where}[${index}]`),
    );
  }
  if (schema.type !== 'object') return [];
  const missing = Object.entries<Json>(schema.properties ?? {})
    .filter(
      ([name, { annotations }]) =>
        annotations?.required?.includes(found.method.id) && !(name in value),
    )
    .map(([name]) => `${where}.${name} is required`);
  return missing.concat(
    Object.entries(value).flatMap(([name, inner]) => {
      const field = schema.properties?.[name] ?? schema.additionalProperties;
      return field
        ? checkValue(found, field, inner, `${where}.${name}`)
        : [`${where}.${name} is not a field of ${schema.id ?? 'it'}`];
    }),
  );
}

function checkParameters(
  found: Method,
  { pathname, searchParams }: URL,
): string[] {
  const known: Json = {
    ...found.document.parameters,
    ...found.method.parameters,
  };
  const inPath = Object.entries(
    found.named.exec(pathname)?.groups ?? {},
  ).flatMap(([name, text]) =>
    checkValue(found, known[name], decodeURIComponent(text), name),
  );
  const inQuery = [...searchParams].flatMap(([name, text]) => {
    const schema = known[name];
    if (schema?.location !== 'query') return [`${name} is not a parameter`];
    if (!schema.repeated && searchParams.getAll(name).length > 1)
      return [`${name} is given twice`];
    const isLiteral =
      schema.type !== 'string' && /^(true|false|0|-?[1-9]\d*)$/.test(text);
    return checkValue(found, schema, isLiteral ? JSON.parse(text) : text, name);
  });
  const missing = Object.keys(known).filter(
    name =>
      known[name].required &&
      known[name].location === 'query' &&
      !searchParams.has(name),
  );
  return [...inPath, ...inQuery, ...missing.map(name => `${name} is required`)];
}

/** Tells how a request's path, parameters and body depart from the discovery documents in a folder. */
export function discoveryCheck(
  folder: string,
): (request: ApiRequest) => string[] {
  const methods = load(folder);
  return ({ method, url, body }) => {
    // A path such as `subnetworks/listUsable` also reads as the name of a resource.
    const verdicts = methods
      .filter(
        each =>
          each.method.httpMethod === method && each.flat.test(url.pathname),
      )
      .map(found => {
        const { request } = found.method;
        const unwanted = isEmpty(body) ? [] : ['it takes no body'];
        return [
          ...checkParameters(found, url),
          ...(request ? checkValue(found, request, body, 'body') : unwanted),
        ];
      });
    const departures = verdicts.find(isEmpty) ??
      verdicts[0] ?? ['no API has this method'];
    return departures.map(
      departure => `${method} ${url.pathname}: ${departure}`,
    );
  };
}
