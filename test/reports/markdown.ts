/** As much of JSON Schema as the references show. */
export interface Schema {
  type?: string | string[];
  description?: string;
  enum?: unknown[];
  anyOf?: Schema[];
  not?: Schema;
  items?: Schema;
  properties?: Record<string, Schema>;
  additionalProperties?: boolean | Schema;
  required?: string[];
  visibility?: string;
  deepVisibility?: string;
}

export const generatedNotice =
  '<!-- Written by `npm run reports`. Change the source, and not this file. -->';

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows]
    .map(
      cells =>
        `| ${cells.map(cell => cell.replaceAll('|', '\\|').replaceAll('\n', ' ')).join(' | ')} |`,
    )
    .join('\n');
}

/** In words, without the `null` that stands for a blank. */
export function typeOf(schema: Schema): string {
  if (schema.enum) {
    return schema.enum.map(value => `\`${value}\``).join(', ');
  }
  if (schema.type === 'array') {
    return `list of ${typeOf(schema.items ?? {})}`;
  }
  const types = schema.anyOf
    ? schema.anyOf.filter(option => !option.not).map(typeOf)
    : [schema.type ?? 'any'].flat();
  return [...new Set(types)]
    .filter(type => type && type !== 'null')
    .join(' or ');
}
