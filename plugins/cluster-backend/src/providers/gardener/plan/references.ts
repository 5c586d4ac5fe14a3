import type { JsonObject, JsonValue } from '@backstage/types';
import { differenceBy, get, uniqBy } from 'lodash';
import type { Reference } from '../../provider';
import { formatPath } from '../../shared/findings';
import { isMap } from '../addresses';

// Extensions bring types of their own, so these go by Gardener's habits of naming.
// A ConfigMap counts as a secret, since one can say whom the cluster trusts.
const secretKey =
  /(secret|credentials?|configMap)(Binding|Resource|Reference|Ref)?(Name|Ref|Reference)s?$|^resourceRef$/i;
const serverKey =
  /(server|host|hostname|endpoint|address|issuer|upstream|url|uri)(e?s)?$|registry$/i;
/** These name an item of `spec.resources`, which names the secret. */
const aliasField = /\.providerConfig\.|\.kubeconfigSecretName$/;
/** Words for people, which nothing calls. */
const inertField = /^(metadata|spec\.provider\.workers\.(labels|annotations))$/;

interface Mention extends Reference {
  /** The same wherever the item stands in its list. */
  identity: string;
}

/** What a spec refers to, less what it referred to in the same field before. */
export function referencesIn(
  document: JsonObject,
  before: JsonObject = {},
): Reference[] {
  return differenceBy(mentionsIn(document), mentionsIn(before), 'identity').map(
    ({ kind, path, name }) => ({ kind, path, name }),
  );
}

function mentionsIn(document: JsonObject): Mention[] {
  const resources = get(document, 'spec.resources');
  const aliases = new Map(
    (Array.isArray(resources) ? resources : [])
      .filter(isMap)
      .map(({ name, resourceRef }) => [name, secretNameOf(resourceRef)]),
  );

  function* visit(
    value: JsonValue | undefined,
    path: (string | number)[],
  ): Generator<Mention> {
    const keys = path.filter(step => typeof step === 'string');
    const field = keys.join('.');
    const key = keys.at(-1) ?? '';
    const mention = (kind: Reference['kind'], name: string): Mention => ({
      kind,
      path: formatPath(path),
      name,
      identity: JSON.stringify([field, name, value]),
    });
    if (inertField.test(field)) return;

    const secret = secretKey.test(key) && secretNameOf(value);
    if (secret) {
      const aliased = aliasField.test(field) && aliases.get(secret);
      yield mention('secret', aliased || secret);
    } else if (typeof value === 'string') {
      yield* hostsIn(value, key).map(host => mention('server', host));
    } else if (Array.isArray(value) || isMap(value)) {
      for (const [step, child] of Object.entries(value)) {
        yield* visit(child, [...path, isMap(value) ? step : Number(step)]);
      }
    }
  }
  return uniqBy([...visit(document, [])], ({ path, name }) => path + name);
}

function secretNameOf(value: JsonValue | undefined): string | undefined {
  if (typeof value === 'string') return value;
  if (!isMap(value) || typeof value.name !== 'string') return undefined;
  return value.namespace ? `${value.namespace}/${value.name}` : value.name;
}

/** Of every URL in the text, or of the text itself in a field that holds an address. */
function hostsIn(text: string, key: string): string[] {
  const isBare = serverKey.test(key) && !text.includes('://');
  return [
    ...(isBare ? `://${text.trim()}` : text).matchAll(/:\/\/([^\s/?#"']+)/g),
  ]
    .map(([, authority]) =>
      authority
        .slice(authority.lastIndexOf('@') + 1)
        .replace(/^\[(.*)\](:\d*)?$|^([^:]*):\d*$/, '$1$3')
        .toLowerCase(),
    )
    .filter(Boolean);
}
