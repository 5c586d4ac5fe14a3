import { posix } from 'node:path';

export interface Puppetfile {
  /** Where r10k installs the modules. */
  moduledir: string;
  /** By name without the owner. A version only where the line pins a release. */
  modules: Map<string, { version?: string }>;
}

/** Reads the usual `mod` lines. A Puppetfile is Ruby, and is never run. */
export function parsePuppetfile(text: string): Puppetfile {
  const code = text
    .replace(/^=begin\b[^]*?^=end\b/gm, '')
    .replace(/('[^'\n]*'|"[^"\n]*")|#.*/g, '$1')
    .replace(/([,({\\])[ \t]*\n\s*/g, '$1 ');
  const modules: Puppetfile['modules'] = new Map();
  for (const [, name, rest] of code.matchAll(
    /^[ \t]*mod[ \t(]+['"](?:\w+[-/])?(\w+)['"](.*)/gm,
  )) {
    const [, version] =
      /(?:^\s*,|\b(?:tag|ref|version)(?::|\s*=>))\s*['"]v?(\d+\.\d+\.\d+)/.exec(
        rest,
      ) ?? [];
    modules.set(name, { version });
  }
  const [, moduledir = 'modules'] =
    /^[ \t]*moduledir[ \t(]+['"]([^'"]+)/m.exec(code) ?? [];
  return { moduledir: posix.normalize(moduledir).replace(/\/$/, ''), modules };
}
