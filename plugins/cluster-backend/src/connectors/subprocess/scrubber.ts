import { escapeRegExp, sortBy, uniq } from 'lodash';

/** Hides each line of each secret: as it is, and as JSON, a URL or base64 would carry it. */
export function scrubberOf(secrets: string[]): (text: string) => string {
  const forms = secrets
    .flatMap(secret => [
      ...secret.split(/[\r\n]/),
      JSON.stringify(secret).slice(1, -1),
      encodeURIComponent(secret),
      Buffer.from(secret).toString('base64'),
    ])
    .map(form => form.trim())
    .filter(Boolean);
  if (forms.length === 0) return text => text;
  // The longest first, since one secret may begin with another.
  const pattern = new RegExp(
    sortBy(uniq(forms), form => -form.length)
      .map(escapeRegExp)
      .join('|'),
    'g',
  );
  return text => text.replace(pattern, '***');
}
