import { Button } from '@backstage/ui';
import { RiArrowGoBackLine } from '@remixicon/react';
import { type JSX, useState } from 'react';
import { RequestDialog } from '../RequestDialog';
import type { DialogProps, SpecForm } from '../types';
import { useSpecEdit } from '../useSpecEdit';

export function SpecDialog({
  form: { title, Editor },
  ...props
}: DialogProps & { form: SpecForm }): JSX.Element {
  const { name, target } = props.cluster;
  const { intent, ...edit } = useSpecEdit(props);
  const [attempt, setAttempt] = useState(0);
  // A value that the target has dropped is on no list, so this is the way back to it.
  const startOver = (): void => {
    edit.onChange(edit.opened);
    setAttempt(attempt + 1);
  };
  return (
    <RequestDialog {...props} title={`${title} ${name}`} intent={intent}>
      {findings => (
        <>
          <Editor key={attempt} {...edit} target={target} findings={findings} />
          {intent && (
            <div>
              <Button
                variant="tertiary"
                iconStart={<RiArrowGoBackLine aria-hidden />}
                onPress={startOver}
              >
                Undo my edits
              </Button>
            </div>
          )}
        </>
      )}
    </RequestDialog>
  );
}
