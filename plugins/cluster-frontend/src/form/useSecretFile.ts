import { toError } from '@backstage/errors';
import { useState } from 'react';
import { isTooLarge, tooLarge } from './spec/yaml';

interface Reading {
  file?: { name: string; text: string };
  error?: Error;
}

export async function readSecretFile(file: File): Promise<string> {
  if (isTooLarge(file)) throw new Error(tooLarge);
  const text = await file.text();
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text;
}

/** Holds a file with credentials in its component alone, and in no cache. */
export function useSecretFile(): Reading & {
  choose(file: File): Promise<void>;
} {
  const [reading, setReading] = useState<Reading>({});
  return {
    ...reading,
    async choose(chosen) {
      try {
        const text = await readSecretFile(chosen);
        setReading({ file: { name: chosen.name, text } });
      } catch (failure) {
        setReading({ error: toError(failure) });
      }
    },
  };
}
