import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { useState } from 'react';
import { readSpec, writeSpec } from './yaml';

export interface YamlDraft {
  text: string;
  /** Why the text cannot be read. The spec is then the last one that could. */
  problem?: string;
  edit(text: string): void;
  discard(): void;
}

interface Typed extends Pick<YamlDraft, 'text' | 'problem'> {
  /** The spec that goes with the text. Once another takes its place, the text is void. */
  spec: JsonObject;
}

/** A spec as text, which stays as it was typed. */
export function useYamlDraft(
  spec: JsonObject,
  onChange: (spec: JsonObject) => void,
): YamlDraft {
  const [typed, setTyped] = useState<Typed>();
  const current = isEqual(typed?.spec, spec) ? typed : undefined;
  return {
    text: current?.text ?? writeSpec(spec),
    problem: current?.problem,
    edit: text => {
      const read = readSpec(text);
      setTyped({ text, problem: read.problem, spec: read.spec ?? spec });
      if (read.spec) onChange(read.spec);
    },
    discard: () => setTyped(undefined),
  };
}
