/** Tests whether a path is one of these, or lies inside or around one. */
export function overlapping(paths: string[]): (path: string) => boolean {
  const exact = new Set(paths);
  const around = new Set(paths.flatMap(ancestry));
  return path =>
    around.has(path) || ancestry(path).some(each => exact.has(each));
}

function ancestry(path: string): string[] {
  return [...path.matchAll(/[.[]|$/g)].map(({ index }) => path.slice(0, index));
}
