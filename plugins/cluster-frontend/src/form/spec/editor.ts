import type { JsonObject } from '@backstage/types';
import type { Finding } from '@slipway/plugin-cluster-common';
import { findingsAt } from '../findings';
import type { InputProps } from '../inputs/Annotated';
import { numberAt, textAt, withValues } from './paths';

/** An editor changes only what its user touches, and passes the rest of the spec on. */
export interface EditorProps {
  spec: JsonObject;
  onChange(spec: JsonObject): void;
  findings: readonly Finding[];
}

type Binding<Value> = Pick<
  InputProps<Value>,
  'value' | 'onChange' | 'findings'
>;

function bind<Value extends string | number>(
  { spec, onChange, findings }: EditorProps,
  path: string,
  value: Value | undefined,
): Binding<Value> {
  return {
    value,
    onChange: changed => onChange(withValues(spec, { [path]: changed })),
    findings: findingsAt(findings, path),
  };
}

/** The props that tie an input to the text at a path. */
export function bindText(editor: EditorProps, path: string): Binding<string> {
  return bind(editor, path, textAt(editor.spec, path));
}

export function bindNumber(editor: EditorProps, path: string): Binding<number> {
  return bind(editor, path, numberAt(editor.spec, path));
}
