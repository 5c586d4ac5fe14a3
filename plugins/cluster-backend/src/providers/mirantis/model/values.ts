/** By key, as YAML gives them to Reclass: escaped already. */
export type Values = Record<string, string | true>;

/** Reclass works on parsed YAML, so quotes do not keep it from reading `${` and `$[`. */
export function escapeReferences(text: string): string {
  return text.replace(/\$[{[]/g, '\\$&');
}

/** What Reclass makes of a value. Nothing if it refers to something that `lookUp` does not know. */
export function interpolate(
  text: string,
  lookUp: (key: string) => string | undefined,
): string | undefined {
  // Bounds the work for references that loop or multiply.
  let lookUpsLeft = 100;
  let isComplete = true;
  const expand = (value: string): string =>
    value.replace(
      /\\(\$[{[])|\$\{_param:([\w.-]{1,200})\}|\$[{[]/g,
      (_, escaped?: string, key?: string) => {
        if (escaped) return escaped;
        const found = key && lookUpsLeft-- > 0 ? lookUp(key) : undefined;
        if (found === undefined) isComplete = false;
        return expand(found ?? '');
      },
    );
  const expanded = expand(text);
  return isComplete ? expanded : undefined;
}

/** Why the Salt formula, which writes cloud-config.conf without quotes, would garble a value. Quotes none of it. */
export function whyUncarriable(value: string): string | undefined {
  if (/[\p{Cc}\p{Cs}\u2028\u2029\ufeff\ufffe\uffff]/u.test(value)) {
    return 'holds a line break or a control character';
  }
  if (/[#;"\\]/.test(value)) return 'holds one of # ; " and \\';
  return value === value.trim() ? undefined : 'starts or ends with a space';
}

/** On one line. Text is always quoted, since YAML 1.1 reads `no`, `0123` and `12:30` as other things. */
export function inlineYaml(value: string | true): string {
  if (value === true) return 'True';
  return value.includes('\n')
    ? JSON.stringify(value)
    : `'${value.replaceAll("'", "''")}'`;
}
