import { campaignLimits } from '@slipway/plugin-cluster-common';

export const fileLimit = `${campaignLimits.csvBytes / 2 ** 20} MB`;

/** The file's text, without a byte order mark. The backend reads the rows. */
export async function readOwnersFile(file: File): Promise<string> {
  if (file.size > campaignLimits.csvBytes) {
    throw new Error(`${file.name} is larger than the limit of ${fileLimit}.`);
  }
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    // `file.text()` would silently replace what it cannot read.
    text = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new Error(
      `${file.name} is not UTF-8 text. In your spreadsheet, save it as "CSV UTF-8".`,
    );
  }
  if (!text.trim()) throw new Error(`${file.name} is empty.`);
  return text;
}
