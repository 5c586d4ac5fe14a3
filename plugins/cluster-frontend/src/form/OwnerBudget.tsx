import type { BudgetLine, BudgetQuery } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { useBudgets } from '../api/queries';
import { BudgetList } from '../plan/BudgetList';
import { Part } from '../ui/layout';
import { Failure } from './Failure';

/** What is left before anything is chosen, and with the request's share once there is a plan. */
export function OwnerBudget({
  planned = [],
  ...query
}: BudgetQuery & { planned?: BudgetLine[] }): JSX.Element | null {
  const { data = [], error, refetch } = useBudgets(query);
  const lines = planned.length > 0 ? planned : data;
  if (lines.length > 0) {
    return (
      <Part title="Budget">
        <BudgetList lines={lines} planned={planned.length > 0} />
      </Part>
    );
  }
  return (
    error && (
      <Failure
        title="The budget could not be loaded"
        error={error}
        onRetry={refetch}
      />
    )
  );
}
