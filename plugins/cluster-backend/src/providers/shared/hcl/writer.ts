/** Terraform would fill in `${…}` and run `%{…}`. */
function escapeTemplate(text: string): string {
  return text.replace(/([$%])\{/g, '$1$1{');
}

/** A quoted string that evaluates to `text`. */
export function quoted(text: string): string {
  return escapeTemplate(JSON.stringify(text));
}

/**
 * A heredoc that evaluates to `lines`, which end in a line break. Terraform
 * composes every string to Unicode's NFC, so they must be in that form.
 */
export function heredoc(lines: string, preferredMarker: string): string {
  // A marker ends the heredoc however far it is indented.
  const starts = lines.split('\n').map(line => line.trimStart());
  const isTaken = (marker: string): boolean =>
    starts.some(line => line.startsWith(marker));
  let marker = preferredMarker;
  for (let count = 1; isTaken(marker); count++) {
    marker = `END${count}_${preferredMarker}`;
  }
  return `<<${marker}\n${escapeTemplate(lines)}${marker}`;
}

/** A name for a block, which may not start with a digit. */
export function identifier(name: string): string {
  return name.replace(/\W/g, '_').replace(/^(?![A-Za-z_])/, '_');
}
