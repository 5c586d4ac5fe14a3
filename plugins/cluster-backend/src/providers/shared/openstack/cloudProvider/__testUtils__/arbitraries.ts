import {
  cloudOptionGroups,
  type CloudOption,
  type CloudOptions,
  type CloudProviderKind,
} from '@slipway/plugin-cluster-common/internal';
import fc from 'fast-check';
import { hasOption, optionsOf, type OptionValue } from '../table';

export const seeded = { seed: 5, numRuns: 100 };

/** Rich in what INI, YAML and shells give a meaning. */
export const awkwardText = fc.string({
  unit: fc.constantFrom(...'ant0 #;"\'\\`=:[]%ä😀'),
  minLength: 1,
  maxLength: 12,
});

function valuesOf(option: CloudOption): fc.Arbitrary<OptionValue> {
  if (option.choices) return fc.constantFrom(...option.choices);
  switch (option.type) {
    case 'boolean':
      return fc.constant(!option.defaultsOn);
    case 'integer':
      return fc.integer({ min: 1, max: 10 });
    case 'duration':
      return fc.constantFrom('5s', '1m30s', '1.5h', '250ms');
    default:
      return awkwardText.map(text =>
        option.key === 'ca-file' ? `/${text}` : text,
      );
  }
}

/** Well-formed options of that provider, none at its zero value. */
export function anyOptions(
  kind: CloudProviderKind,
): fc.Arbitrary<CloudOptions> {
  const settings = cloudOptionGroups.flatMap(group =>
    group.options
      .filter(option => !option.fromTarget && hasOption(kind, option))
      .map(option =>
        fc.option(
          valuesOf(option).map(value => ({ group, option, value })),
          { freq: 2 },
        ),
      ),
  );
  return fc
    .tuple(...settings)
    .map(chosen => optionsOf(chosen.filter(setting => setting !== null)));
}
