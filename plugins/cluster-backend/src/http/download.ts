import { isError } from '@backstage/errors';
import type { Response } from 'express';
import { pipeline } from 'node:stream/promises';

/**
 * Sends a file no faster than the client takes it. A failure midway breaks the
 * connection, so that no client takes the part for the whole.
 */
export async function sendDownload(
  res: Response,
  file: { name: string; type: string },
  content: AsyncIterable<string> | Iterable<string>,
): Promise<void> {
  res.attachment(file.name).type(file.type).set('Cache-Control', 'no-store');
  try {
    await pipeline(content, res);
  } catch (error) {
    const clientLeft =
      isError(error) && error.code === 'ERR_STREAM_PREMATURE_CLOSE';
    if (!clientLeft) {
      throw error;
    }
  }
}
