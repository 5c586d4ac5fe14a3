import { Fragment, type JSX, type ReactNode } from 'react';
import styles from './form.module.css';
import { useClusterForm } from './FormContext';
import { OwnerBudget } from './OwnerBudget';
import { planToShow } from './useLivePlan';

const shortAnswers = ['target', 'name', 'owner', 'environment'];

interface PageLayoutProps {
  properties: { name: string; content: ReactNode; hidden: boolean }[];
}

function Budget(): JSX.Element | null {
  const { values, livePlan } = useClusterForm();
  const { owner, target } = values;
  return owner && target ? (
    <div className={`${styles.wide} ${styles.budget}`}>
      <OwnerBudget
        owner={owner}
        target={target}
        planned={planToShow(livePlan)?.budgets}
      />
    </div>
  ) : null;
}

/**
 * Puts the short answers side by side with the budget that they lead to below
 * them, and gives all else the full width.
 */
export function PageLayout({ properties }: PageLayoutProps): JSX.Element {
  const short = properties.filter(({ name }) => shortAnswers.includes(name));
  return (
    <div className={`${styles.page} ${styles.inputs}`}>
      {properties.map(property => (
        <Fragment key={property.name}>
          <div
            hidden={property.hidden}
            className={short.includes(property) ? undefined : styles.wide}
          >
            {property.content}
          </div>
          {property === short.at(-1) && <Budget />}
        </Fragment>
      ))}
    </div>
  );
}
