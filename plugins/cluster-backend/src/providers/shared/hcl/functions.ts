import { textOf, toJson, type SourceNode } from '../sourceTree';
import { writeYaml } from '../yaml';
import { decode, isString, type HclString } from './values';

/** Gives nothing for arguments that it does not take. */
type HclFunction = (
  args: SourceNode[],
  line: number,
) => SourceNode | undefined | Promise<SourceNode | undefined>;

/** Keeps the result within a small multiple of the argument's size. */
const maxIndent = 40;

function encoder(write: (node: SourceNode) => string): HclFunction {
  return ([encodes, ...rest], line): HclString | undefined =>
    encodes && rest.length === 0
      ? { kind: 'scalar', line, value: write(encodes), encodes }
      : undefined;
}

const decoder: HclFunction = async args => {
  const documents =
    args.length === 1 && isString(args[0]) ? await decode(args[0]) : [];
  return documents.length === 1 ? documents[0] : undefined;
};

function ofText(
  convert: (text: string) => string | number | undefined,
): HclFunction {
  return (args, line) => {
    const text = args.length === 1 ? textOf(args[0]) : undefined;
    const value = text === undefined ? undefined : convert(text);
    return value === undefined ? undefined : { kind: 'scalar', line, value };
  };
}

const merge: HclFunction = (args, line) => {
  const entries = new Map<string, SourceNode>();
  for (const arg of args) {
    if (arg.kind === 'map')
      arg.entries.forEach((value, key) => entries.set(key, value));
    else if (arg.kind === 'list' || arg.value !== null) return undefined;
  }
  return { kind: 'map', line, entries };
};

const indent: HclFunction = ([spaces, text], line) => {
  const width = Number(textOf(spaces));
  if (!isString(text) || !(width >= 0 && width <= maxIndent)) return undefined;
  const value = text.value.replaceAll('\n', `\n${' '.repeat(width)}`);
  return { kind: 'scalar', line, value };
};

export function toNumber(text: string): number | undefined {
  return /^-?\d+(\.\d+)?$/.test(text) ? Number(text) : undefined;
}

/** The functions that manifests are commonly built with. None of them reads anything. */
export const functions = new Map<string, HclFunction>([
  ['yamlencode', encoder(node => writeYaml(toJson(node)))],
  ['jsonencode', encoder(node => JSON.stringify(toJson(node)))],
  ['yamldecode', decoder],
  ['jsondecode', decoder],
  ['merge', merge],
  ['indent', indent],
  ['lower', ofText(text => text.toLowerCase())],
  ['tostring', ofText(text => text)],
  ['tonumber', ofText(toNumber)],
]);
