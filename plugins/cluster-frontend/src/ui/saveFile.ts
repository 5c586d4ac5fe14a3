/** Hands a file to the browser's downloads, and keeps no copy. */
export function saveFile(name: string, content: string | Blob): void {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(
    new Blob([content], { type: 'application/octet-stream' }),
  );
  link.click();
  URL.revokeObjectURL(link.href);
}
