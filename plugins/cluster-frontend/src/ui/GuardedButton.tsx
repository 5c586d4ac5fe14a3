import { Button, type ButtonProps } from '@backstage/ui';
import type { Verdict } from '@slipway/plugin-cluster-common';
import { type JSX, useId } from 'react';
import { readable } from './format';
import { Hint, Inline } from './layout';

/** A button that says why, if it may not be pressed. */
export function GuardedButton({
  verdict,
  ...button
}: ButtonProps & { verdict: Verdict }): JSX.Element {
  const reasonId = useId();
  if (verdict.allowed) {
    return <Button {...button} />;
  }
  return (
    <Inline>
      <Button
        {...button}
        variant="secondary"
        isDisabled
        aria-describedby={reasonId}
      />
      <div id={reasonId}>
        <Hint>
          {readable(verdict.reason ?? 'You are not permitted to do this.')}
        </Hint>
      </div>
    </Inline>
  );
}
