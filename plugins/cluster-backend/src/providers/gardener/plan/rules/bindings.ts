import { error } from '../../../shared/findings';
import { suggest } from '../../../shared/suggest';
import type { Binding } from '../../Project';
import { type Findings, required, type RuleContext } from './context';

const fields = [
  { key: 'credentialsBindingName', kind: 'CredentialsBinding', other: 1 },
  { key: 'secretBindingName', kind: 'SecretBinding', other: 0 },
] as const;

export function* checkBindings({
  spec,
  bindings,
  workerless,
}: RuleContext): Findings {
  if (workerless) return;
  const type = spec.provider?.type;
  const fits = ({ types }: Binding): boolean =>
    !type || types.length === 0 || types.includes(type);
  const usable = (kind: Binding['kind']): string[] =>
    (bindings[kind] ?? []).filter(fits).map(({ name }) => name);

  const given = fields.filter(({ key }) => spec[key]);
  if (given.length === 0) {
    const { key, kind } =
      fields.find(each => usable(each.kind).length > 0) ?? fields[0];
    yield required(
      `spec.${key}`,
      `It names the project's cloud credentials. ${suggest(undefined, usable(kind))}`,
    );
    return;
  }
  if (given.length > 1) {
    yield error(
      'binding-twice',
      'spec.secretBindingName',
      'Only one binding may be named. Remove this field and keep spec.credentialsBindingName.',
    );
  }

  const [{ key, kind, other }] = given;
  const name = spec[key] ?? '';
  const binding = bindings[kind]?.find(each => each.name === name);
  if (binding && !fits(binding)) {
    yield error(
      'binding-mismatch',
      `spec.${key}`,
      `${name} holds credentials for ${binding.types.join(', ')}, not ${type}. ${suggest(name, usable(kind))}`,
    );
  } else if (!binding && bindings[kind]) {
    const advice = usable(fields[other].kind).includes(name)
      ? `It has a ${fields[other].kind} of that name, which goes in spec.${fields[other].key}.`
      : suggest(name, usable(kind));
    yield error(
      'binding-unknown',
      `spec.${key}`,
      `The project has no ${kind} "${name}". ${advice}`,
    );
  }
}
