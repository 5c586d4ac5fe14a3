const suffixes = new Map([
  ['', 1],
  ['m', 1e-3],
  ...['k', 'M', 'G', 'T', 'P', 'E'].flatMap((prefix, index) => [
    [prefix, 1000 ** (index + 1)] as const,
    [`${prefix.toUpperCase()}i`, 1024 ** (index + 1)] as const,
  ]),
]);

/** A Kubernetes quantity, such as `500m` or `8Gi`, in its base unit. */
export function parseQuantity(quantity: string | number): number | undefined {
  const [, digits, suffix] =
    /^(\d+(?:\.\d+)?(?:[eE][+-]?\d+)?)([a-zA-Z]{0,2})$/.exec(
      String(quantity),
    ) ?? [];
  const factor = suffixes.get(suffix);
  return factor && Number(digits) * factor;
}

const unitSeconds: Record<string, number> = {
  ns: 1e-9,
  us: 1e-6,
  µs: 1e-6,
  ms: 1e-3,
  s: 1,
  m: 60,
  h: 3600,
};

/** A Go duration, such as `1h30m`, in seconds. */
export function parseDuration(text: string): number | undefined {
  if (text === '0') return 0;
  const parts = [...text.matchAll(/(\d+(?:\.\d*)?|\.\d+)([nuµm]?s|m|h)/gy)];
  if (!text || parts.map(([part]) => part).join('') !== text) return undefined;
  return parts.reduce(
    (sum, [, amount, unit]) => sum + Number(amount) * unitSeconds[unit],
    0,
  );
}
