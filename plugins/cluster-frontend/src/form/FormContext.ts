import { createContext, useContext } from 'react';
import type { LivePlan } from './useLivePlan';
import type { FormValues } from './values';

/** What the fields of one page share. */
export interface ClusterForm {
  provider: string;
  values: FormValues;
  /** Sets several parameters at once, and leaves the others as they are. */
  setValues(values: FormValues): void;
  livePlan: LivePlan;
}

export const FormContext = createContext<ClusterForm | undefined>(undefined);

export function useClusterForm(): ClusterForm {
  const form = useContext(FormContext);
  if (!form) {
    throw new Error(
      'A cluster field needs "ui:field: ClusterFormPage" on its page of the template.',
    );
  }
  return form;
}
