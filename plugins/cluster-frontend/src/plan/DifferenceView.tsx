import type { JsonValue } from '@backstage/types';
import { RiArrowRightLine } from '@remixicon/react';
import type { JSX } from 'react';
import { stringify } from 'yaml';
import { Code, CodeBlock } from '../ui/Code';
import { Hint } from '../ui/layout';
import styles from './DifferenceView.module.css';

const labels = ['Before', 'After'];

type Value = JsonValue | undefined;

// Kubernetes reads YAML 1.1, where a bare `no` is not text.
const toYaml = (value: JsonValue): string =>
  stringify(value, { version: '1.1', lineWidth: 0 }).trimEnd();

const isLong = (value: Value): boolean =>
  value !== undefined && toYaml(value).includes('\n');

export function SpecValue({ value }: { value: Value }): JSX.Element {
  return value === undefined ? (
    <span className={styles.unset}>not set</span>
  ) : (
    <span className={styles.value}>
      <Code>{toYaml(value)}</Code>
    </span>
  );
}

/** One field of a spec, with its two values. */
export function DifferenceView(props: {
  difference: { path: string; before?: JsonValue; after?: JsonValue };
}): JSX.Element {
  const { path, before, after } = props.difference;
  const field = (
    <span className={styles.path}>
      <Code>{path}</Code>
    </span>
  );
  if (!isLong(before) && !isLong(after)) {
    return (
      <div className={styles.short}>
        {field}
        <span className={styles.short}>
          <SpecValue value={before} />
          <RiArrowRightLine role="img" aria-label="to" size={14} />
          <SpecValue value={after} />
        </span>
      </div>
    );
  }
  return (
    <div>
      {field}
      <div className={styles.sides}>
        {[before, after].map(
          (value, side) =>
            value !== undefined && (
              <div key={side}>
                <Hint>{labels[side]}</Hint>
                <CodeBlock label={`${labels[side]}: ${path}`}>
                  {toYaml(value)}
                </CodeBlock>
              </div>
            ),
        )}
      </div>
    </div>
  );
}
