import type { Finding } from '@slipway/plugin-cluster-common';
import { isEqual } from 'lodash';
import { error, warning } from '../../shared/findings';
import { lineageOf, parametersOf } from '../parameters';
import { conflicts } from './conflictTable';
import { errorUnlessAdopted, type SpecContext } from './context';
import type { View } from './View';

/** A class's own copy of a value that every class must agree on. */
function checkAgreement(view: View): Finding[] {
  const { moduleVersion } = view;
  return Object.keys(view.own).flatMap(key => {
    const root = lineageOf(key, moduleVersion).at(-1)!;
    const agrees = isEqual([view.value(key)].flat(), [view.value(root)].flat());
    if (agrees || !parametersOf(moduleVersion).get(key)?.isShared) return [];
    const message = `Other classes would go on using ${root}. Set that key instead.`;
    return [error('keys-disagree', view.ownPath(key), message)];
  });
}

export function checkConflicts(
  cluster: View,
  hosts: View[],
  context: SpecContext,
): Finding[] {
  const found = conflicts.flatMap(({ code, severity, key, when, message }) =>
    hosts.filter(when).map(host => {
      const path = host.pathOf(key);
      if (severity === 'warning') return warning(code, path, message);
      return severity === 'error'
        ? error(code, path, message)
        : errorUnlessAdopted(context, code, path, message);
    }),
  );
  return [...found, ...[cluster, ...hosts].flatMap(checkAgreement)];
}
