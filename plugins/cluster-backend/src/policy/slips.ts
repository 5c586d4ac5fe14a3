import { type ASTNode, serialize } from '@marcbachmann/cel-js';
import {
  disruptionSchema,
  environmentSchema,
  operationSchema,
} from '@slipway/plugin-cluster-common';
import { groupRefSchema } from '../identity/groupRef';
import { cel } from './variables';

type Advice = (text: string) => string | undefined;

const oneOf =
  (values: readonly string[]): Advice =>
  text =>
    values.includes(text) ? undefined : `It is one of ${values.join(', ')}.`;

const groupRef: Advice = text => {
  const ref = groupRefSchema.safeParse(text).data ?? 'group:default/team-a';
  return ref === text ? undefined : `Write a group as "${ref}".`;
};

const adviceFor = new Map<string, Advice>([
  ['environment', oneOf(environmentSchema.options)],
  ['disruption', oneOf(disruptionSchema.options)],
  ['request.operation', oneOf(operationSchema.options)],
  ['request.owner', groupRef],
  ['requester.groups', groupRef],
]);

function nodesIn(part: unknown): ASTNode[] {
  if (Array.isArray(part)) {
    return part.flatMap(nodesIn);
  }
  const node = part as ASTNode | null;
  return node?.op ? [node, ...nodesIn(node.args)] : [];
}

function textsIn(node: ASTNode): string[] {
  if (node.op === 'list') {
    return node.args.flatMap(textsIn);
  }
  return node.op === 'value' && typeof node.args === 'string'
    ? [node.args]
    : [];
}

function impossibleValues(variable: ASTNode, values: ASTNode): string[] {
  const name = serialize(variable);
  return textsIn(values).flatMap(text => {
    const advice = adviceFor.get(name)?.(text);
    return advice ? [`${name} never holds "${text}". ${advice}`] : [];
  });
}

function slipsAt(node: ASTNode): string[] {
  if (node.op === '==' || node.op === '!=' || node.op === 'in') {
    const [left, right] = node.args;
    return [...impossibleValues(left, right), ...impossibleValues(right, left)];
  }
  if (node.op === 'call' && node.args[0] === 'has') {
    const field = serialize(node.args[1][0]);
    return cel.check(field).error?.code === 'no_such_key'
      ? [`There is no ${field}.`]
      : [];
  }
  return [];
}

/** Mistakes that pass CEL's type check, and would leave a rule silently never matching, or always. */
export function findSlips(condition: ASTNode): string[] {
  return nodesIn(condition).flatMap(slipsAt);
}
