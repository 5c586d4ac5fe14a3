import { Button } from '@backstage/ui';
import { RiUpload2Line } from '@remixicon/react';
import { type JSX, useRef } from 'react';

export function FileButton(props: {
  /** Names the file: "File to import". */
  label: string;
  children: string;
  isPending?: boolean;
  onChoose(file: File): void;
}): JSX.Element {
  const fileInput = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        variant="secondary"
        iconStart={<RiUpload2Line aria-hidden />}
        isPending={props.isPending}
        onPress={() => fileInput.current?.click()}
      >
        {props.children}
      </Button>
      <input
        ref={fileInput}
        type="file"
        hidden
        aria-label={props.label}
        onChange={({ target: input }) => {
          const file = input.files?.[0];
          // Otherwise the same file, once corrected, could not be chosen again.
          input.value = '';
          if (file) props.onChoose(file);
        }}
      />
    </>
  );
}
