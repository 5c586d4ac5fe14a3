/** Far above the largest entry, which holds two values from a spec. */
export const maxLineLength = 16 * 1024 * 1024;

export const entryPrefix = '{"hash":"';

const entryPattern = /^\{"hash":"([0-9a-f]{64})","entry":(.*)\}$/s;
const checkpointPattern = /^\{"checkpoint":"([\w.-]+)"\}$/;

/** The text goes in as it is stored, so that the verifier hashes the very characters that a reader sees. */
export function entryLine(entry: { text: string; hash: string }): string {
  return `${entryPrefix}${entry.hash}","entry":${entry.text}}\n`;
}

export function checkpointLine(token: string): string {
  return `${JSON.stringify({ checkpoint: token })}\n`;
}

export function parseEntryLine(
  line: string,
): { text: string; hash: string } | undefined {
  const match = entryPattern.exec(line);
  return match ? { hash: match[1], text: match[2] } : undefined;
}

export function parseCheckpointLine(line: string): string | undefined {
  return checkpointPattern.exec(line)?.[1];
}
