/* eslint-disable @backstage/no-relative-monorepo-imports -- The plugin does not export its table. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parametersOf } from '../../../plugins/cluster-backend/src/providers/puppet/parameters';
import { repository, sharedFolder } from '../harness/folders';

interface Documented {
  type: string;
  default: string;
  defaultValue?: unknown;
}

const classes: Record<string, Record<string, Documented>> = JSON.parse(
  readFileSync(sharedFolder('samples/puppet-k8s/parameters.json'), 'utf8'),
);
const documented = Object.entries(classes).flatMap(([name, parameters]) =>
  Object.entries(parameters).map(([parameter, about]) => ({
    key: `${name}::${parameter}`,
    ...about,
  })),
);
const table = parametersOf(2);

describe('the table of puppet-k8s 2.0.1', () => {
  it('has every parameter of the reference with its type, and no other', () => {
    const typesOf = (parameters: { key: string; type: string }[]) =>
      Object.fromEntries(
        parameters.map(({ key, type }) => [key, type.replaceAll(' ', '')]),
      );
    expect(documented).toHaveLength(328);
    expect(typesOf([...table.values()])).toEqual(typesOf(documented));
  });

  it('has every default that is a plain value', () => {
    const plain = documented.filter(each => 'defaultValue' in each);
    expect(plain.length).toBeGreaterThan(50);
    expect(plain.map(({ key }) => [key, table.get(key)?.default])).toEqual(
      plain.map(({ key, defaultValue }) => [key, defaultValue]),
    );
  });

  it('follows the key that each default names', () => {
    const following = documented.filter(each =>
      /^\$k8s::[\w:]+$/.test(each.default),
    );
    expect(following.length).toBeGreaterThan(50);
    expect(following.map(({ key }) => `$${table.get(key)?.follows}`)).toEqual(
      following.map(each => each.default),
    );
  });

  it('has each of its classes in the manual', () => {
    const manual = readFileSync(
      join(repository, 'docs/providers/puppet-reference.md'),
      'utf8',
    );
    expect(
      Object.keys(classes).filter(name => !manual.includes(`\`${name}\``)),
    ).toEqual([]);
  });
});
