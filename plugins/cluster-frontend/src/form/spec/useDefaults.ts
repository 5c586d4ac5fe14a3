import type { JsonObject } from '@backstage/types';
import isEqual from 'lodash/isEqual';
import { useEffect, useState } from 'react';
import { useClusterForm } from '../FormContext';
import { rebase } from './rebase';

interface Origin {
  /** The target and environment that the spec was made or loaded for. */
  choice: string;
  /** Absent for a spec that was loaded, which is never rewritten. */
  defaults?: JsonObject;
}

export interface SpecDefaults {
  /** What became of the user's own values when the target or environment changed. */
  carriedOver?: 'edits' | 'everything';
  /** Takes a spec from elsewhere, with its name if it has one. */
  load(loaded: { spec: JsonObject; name: string }): void;
  /** Absent if there are no defaults, or the spec has them already. */
  reset?: () => void;
}

/**
 * Starts an empty spec off with the defaults, and keeps it in step with the
 * target and environment that they are for.
 */
export function useDefaults(defaults: JsonObject | undefined): SpecDefaults {
  const { values, setValues } = useClusterForm();
  const { spec, target, environment } = values;
  const choice = `${target}/${environment}`;
  const [origin, setOrigin] = useState<Origin>();
  const [keptEdits, setKeptEdits] = useState(false);

  useEffect(() => {
    if (!defaults) return;
    if (!spec) {
      setValues({ spec: defaults });
    } else if (!origin) {
      setOrigin({
        choice,
        defaults: isEqual(spec, defaults) ? defaults : undefined,
      });
    } else if (origin.defaults && origin.choice !== choice) {
      const rebased = rebase(spec, origin.defaults, defaults);
      setOrigin({ choice, defaults });
      setKeptEdits(!isEqual(rebased, defaults));
      setValues({ spec: rebased });
    }
  }, [choice, defaults, origin, setValues, spec]);

  const restart = (next: Origin | undefined): void => {
    setOrigin(next);
    setKeptEdits(false);
  };
  const leftBehind = origin && !origin.defaults && origin.choice !== choice;
  return {
    carriedOver:
      (leftBehind && 'everything') || (keptEdits && 'edits') || undefined,
    load: loaded => {
      restart(target ? { choice } : undefined);
      setValues({ spec: loaded.spec, name: loaded.name || values.name });
    },
    reset:
      defaults && spec && !isEqual(spec, defaults)
        ? () => {
            restart({ choice, defaults });
            setValues({ spec: defaults });
          }
        : undefined,
  };
}
