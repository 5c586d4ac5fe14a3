import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { cloneDeep, get, has, isEqual, set, unset } from 'lodash';
import { error } from '../../../shared/findings';
import { minorOf } from '../../profile/versions';
import { readShootSpec, type ShootSpec } from '../../shoot';
import { retiredFields } from '../rules/retiredFields';
import type { Successors } from './sameSecret';

const secretBinding = 'spec.secretBindingName';
const credentialsBinding = 'spec.credentialsBindingName';
const staticToken = 'spec.kubernetes.enableStaticTokenKubeconfig';

/** Adds to an upgrade what its version needs. A value that the patch itself sets is left for the rules. */
export function migrate(
  live: JsonObject,
  patched: JsonObject,
  successors: Successors | undefined,
): { migrated: JsonObject; findings: Finding[] } {
  const [old, spec] = [live, patched].map(readShootSpec);
  const [from, to] = [old, spec].map(each => minorOf(each.kubernetes?.version));
  const migrated = cloneDeep(patched);
  const findings: Finding[] = [];

  if (from !== undefined && to === from + 1) {
    const due = retiredFields({ spec, document: patched, bindings: {} }).filter(
      ({ path, minor }) =>
        minor <= to &&
        has(patched, path) &&
        isEqual(get(live, path), get(patched, path)),
    );
    for (const { path } of due) {
      if (path === secretBinding && !spec.credentialsBindingName) {
        const [name] = successors?.names ?? [];
        if (!name) {
          findings.push(noSuccessor(old, successors));
          continue;
        }
        set(migrated, credentialsBinding, name);
      }
      handOn(migrated, path);
      unset(migrated, path);
    }
    if (to === 27 && old.kubernetes?.enableStaticTokenKubeconfig) {
      set(migrated, staticToken, false);
    }
  }
  return {
    migrated,
    findings: [...findings, ...checkSuccessor(old, spec, successors)],
  };
}

/** Gives a retired field's value to the field that replaces it, unless that has one. */
function handOn(document: JsonObject, path: string): void {
  const value: unknown = get(document, path);
  const heirs: [RegExp, string, unknown][] = [
    [
      /cloudProfileName$/,
      'cloudProfile',
      { kind: 'CloudProfile', name: value },
    ],
    [/maxEmptyBulkDelete$/, 'maxScaleDownParallelism', value],
    [
      /secretName$/,
      'credentialsRef',
      { apiVersion: 'v1', kind: 'Secret', name: value },
    ],
  ];
  for (const [field, heir, inherited] of heirs) {
    const target = path.replace(field, heir);
    if (!has(document, target)) set(document, target, inherited);
  }
}

function noSuccessor(old: ShootSpec, successors?: Successors): Finding {
  return error(
    'binding-needed',
    secretBinding,
    `From Kubernetes 1.34 on, a cluster needs a CredentialsBinding in place of the SecretBinding ${old.secretBindingName}. ${adviceFor(old, successors)}`,
  );
}

function checkSuccessor(
  old: ShootSpec,
  { credentialsBindingName: name }: ShootSpec,
  successors?: Successors,
): Finding[] {
  return name &&
    !old.credentialsBindingName &&
    successors &&
    !successors.names.includes(name)
    ? [
        error(
          'binding-other-secret',
          credentialsBinding,
          `The binding that replaces ${old.secretBindingName} must be for the same Secret, and ${name} is not. ${adviceFor(old, successors)}`,
        ),
      ]
    : [];
}

function adviceFor({ provider }: ShootSpec, successors?: Successors): string {
  if (!successors) {
    return `Name one for the same Secret in ${credentialsBinding}.`;
  }
  return successors.names.length > 0
    ? `Use ${successors.names[0]}.`
    : `Have the platform team make a CredentialsBinding in the project, with the provider type ${provider?.type} and the Secret ${successors.secret} as its credentialsRef.`;
}
