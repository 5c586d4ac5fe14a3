import { RiFlaskLine, RiLockLine } from '@remixicon/react';
import type { JSX } from 'react';
import { useTarget } from '../api/queries';
import { Inline } from '../ui/layout';
import { StatusLabel, type StatusWord } from '../ui/StatusLabel';

const sandbox: StatusWord = {
  label: 'Sandbox',
  tone: 'neutral',
  icon: RiFlaskLine,
};
const readOnly: StatusWord = {
  label: 'Read-only',
  tone: 'neutral',
  icon: RiLockLine,
};

export function TargetName({ name }: { name: string }): JSX.Element {
  const target = useTarget(name);
  return (
    <Inline>
      {name}
      {target?.sandbox && (
        <span title="A stand-in, which makes no real clusters">
          <StatusLabel word={sandbox} />
        </span>
      )}
      {target?.readOnly && <StatusLabel word={readOnly} />}
    </Inline>
  );
}
