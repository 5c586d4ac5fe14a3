import type { JsonObject } from '@backstage/types';
import {
  applyPatch,
  differencesBetween,
  patchFor,
} from '@slipway/plugin-cluster-common';
import { useState } from 'react';
import type { ClusterIntent, DialogProps } from './types';

interface SpecEdit {
  opened: JsonObject;
  spec: JsonObject;
  onChange(spec: JsonObject): void;
  /** Absent while the spec is as it was opened. */
  intent: ClusterIntent | undefined;
}

/**
 * Edits are told from the spec that the form opened with. Told from the live
 * one, whatever others changed meanwhile would count as an edit that undoes it.
 */
export function useSpecEdit({ cluster, earlier }: DialogProps): SpecEdit {
  const [opened] = useState(cluster.spec);
  const [spec, onChange] = useState(() =>
    applyPatch(opened, earlier?.intent.patch ?? {}),
  );
  const differences = differencesBetween(opened, spec);
  const intent: SpecEdit['intent'] =
    differences.length > 0
      ? { operation: 'update', patch: patchFor(differences) }
      : undefined;
  return { opened, spec, onChange, intent };
}
