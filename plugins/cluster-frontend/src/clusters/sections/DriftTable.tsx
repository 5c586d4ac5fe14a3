import type { Address, Difference } from '@slipway/plugin-cluster-common';
import type { JSX } from 'react';
import { SpecValue } from '../../plan/DifferenceView';
import { Code } from '../../ui/Code';
import styles from './DriftTable.module.css';

/** Unlike a path, it says which pool: `spec.provider.workers[main].maximum`. */
function formatAddress(address: Address): string {
  return address
    .map(step => (typeof step === 'string' ? `.${step}` : `[${step.name}]`))
    .join('')
    .slice(1);
}

export function DriftTable({ drift }: { drift: Difference[] }): JSX.Element {
  return (
    <table className={styles.table} aria-label="Differences">
      <thead>
        <tr>
          <th scope="col">Field</th>
          <th scope="col">Approved</th>
          <th scope="col">Now</th>
        </tr>
      </thead>
      <tbody>
        {drift.map(({ address, before, after }, index) => (
          <tr key={index}>
            <th scope="row">
              <Code>{formatAddress(address)}</Code>
            </th>
            <td>
              <SpecValue value={before} />
            </td>
            <td>
              <SpecValue value={after} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
