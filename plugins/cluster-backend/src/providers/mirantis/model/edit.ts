import { InputError } from '@backstage/errors';
import {
  attempt,
  isEmpty,
  isEqual,
  isPlainObject,
  omitBy,
  pickBy,
} from 'lodash';
import type { ParsedNode } from 'yaml';
import { ClassFile, type Entry, entriesOf, entryIn, keyOf } from './ClassFile';
import { allKeys, bareKey } from './keys';
import { Splicer, type Tree } from './Splicer';
import type { Values } from './values';

/** The file with these values in `parameters._param`. Every other character stays. */
export function setParams(file: ClassFile, values: Values): string {
  // A block can swallow an indented comment below it, and one line cannot.
  const drafts = [true, false].map(useBlocks => {
    const splicer = new Splicer(file.text, { useBlocks });
    splice(splicer, file, values);
    return splicer.result();
  });
  return firstSound(file, drafts, edited =>
    Object.entries(values).every(([key, value]) => edited.holds(key, value)),
  );
}

/** The file without the cloud provider's ten keys. */
export function removeParams(file: ClassFile): string {
  const owner = entryIn(file.at('parameters'), '_param');
  const entries = entriesOf(owner?.value).filter(entry =>
    allKeys.includes(bareKey(keyOf(entry))),
  );
  if (!owner || entries.length === 0) return file.text;
  const splicer = new Splicer(file.text, { useBlocks: false });
  splicer.remove(owner, entries);
  return firstSound(
    file,
    [splicer.result()],
    edited => !allKeys.some(key => edited.params.has(key)),
  );
}

function splice(splicer: Splicer, file: ClassFile, values: Values): void {
  let map: ParsedNode | null = file.document.contents;
  let owner: Entry | undefined;
  const missingFrom: [string, Tree][] = [
    ['parameters', { _param: values }],
    ['_param', values],
  ];
  for (const [key, tree] of missingFrom) {
    const entry = entryIn(map, key);
    if (!entry) {
      splicer.add(map, owner, { [key]: tree });
      return;
    }
    [owner, map] = [entry, entry.value];
  }

  // Duplicates too, or an old password would stay in the file.
  const changed = omitBy(values, (value, key) => file.holds(key, value));
  for (const entry of entriesOf(map)) {
    const key = bareKey(keyOf(entry));
    if (Object.hasOwn(changed, key)) splicer.replace(map, entry, values[key]);
  }
  const missing = pickBy(values, (_, key) => !entryIn(map, key));
  if (!isEmpty(missing)) splicer.add(map, owner, missing);
}

/** Reads each draft back, so that YAML which the splices do not foresee is refused and never damaged. */
function firstSound(
  file: ClassFile,
  drafts: string[],
  isDone: (edited: ClassFile) => boolean,
): string {
  const isSound = (text: string): boolean => {
    const edited = new ClassFile(file.path, text);
    return isDone(edited) && isEqual(restOf(edited), restOf(file));
  };
  const sound = drafts.find(text => attempt(isSound, text) === true);
  if (sound !== undefined) return sound;
  throw new InputError(
    `Slipway cannot edit ${file.path} without changing something else in it. Make parameters and _param plain maps, with no anchor or alias on them or on the cloud provider's keys.`,
  );
}

/** All that the file says besides the ten keys. A missing map counts as an empty one. */
function restOf(file: ClassFile): unknown {
  const without = (node: unknown, [step, ...path]: string[]): unknown => {
    const map = !node || node === '~' || node === 'null' ? {} : node;
    if (!isPlainObject(map)) return map;
    const entries = Object.entries(map as object);
    const dropped = step ? [step] : allKeys;
    const inner = entries.findLast(([key]) => bareKey(key) === step)?.[1];
    return [
      entries.filter(([key]) => !dropped.includes(bareKey(key))),
      step && without(inner, path),
    ];
  };
  return without(file.document.toJS(), ['parameters', '_param']);
}
