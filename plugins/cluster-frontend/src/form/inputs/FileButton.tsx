import { Button } from '@backstage/ui';
import { RiUpload2Line } from '@remixicon/react';
import { type JSX, useRef } from 'react';

export function FileButton(props: {
  /** Names the file: "File to import". */
  label: string;
  children: string;
  isPending?: boolean;
  'aria-describedby'?: string;
  multiple?: boolean;
  /** Gets at least one. */
  onChoose(files: File[]): void;
}): JSX.Element {
  const fileInput = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button
        variant="secondary"
        iconStart={<RiUpload2Line aria-hidden />}
        isPending={props.isPending}
        aria-describedby={props['aria-describedby']}
        onPress={() => fileInput.current?.click()}
      >
        {props.children}
      </Button>
      <input
        ref={fileInput}
        type="file"
        hidden
        multiple={props.multiple}
        aria-label={props.label}
        onChange={({ target: input }) => {
          const files = Array.from(input.files ?? []);
          // Otherwise the same file, once corrected, could not be chosen again.
          input.value = '';
          if (files.length > 0) props.onChoose(files);
        }}
      />
    </>
  );
}
