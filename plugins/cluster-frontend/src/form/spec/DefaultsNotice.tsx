import { Alert, Button } from '@backstage/ui';
import type { JSX } from 'react';
import type { SpecDefaults } from './useDefaults';

const descriptions = {
  edits:
    'The defaults have followed. What you set yourself was kept, and is marked if this target does not offer it.',
  everything:
    'All settings below were kept as they were. The findings name any that do not fit.',
};

export function DefaultsNotice({
  carriedOver,
  reset,
}: SpecDefaults): JSX.Element | null {
  if (!carriedOver) return null;
  return (
    <Alert
      role="status"
      status={carriedOver === 'edits' ? 'info' : 'warning'}
      icon
      title="You changed the target or the environment"
      description={descriptions[carriedOver]}
      customActions={
        reset && (
          <Button variant="secondary" onPress={reset}>
            Replace all with the defaults
          </Button>
        )
      }
    />
  );
}
