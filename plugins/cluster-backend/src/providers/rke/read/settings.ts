import type { JsonObject, JsonValue } from '@backstage/types';
import { isEmpty, memoize } from 'lodash';
import { formatPath } from '../../shared/findings';
import {
  child,
  errorAt,
  textOf,
  toJson,
  type SourceMap,
  type SourceNode,
  type SourceScalar,
} from '../../shared/sourceTree';
import { credentialField, holdsSecret, isSecretVariable } from '../credentials';
import { filledText, rkeKey } from './keys';
import type { Reason, Removals } from './Removals';

interface Source {
  /** Slipway's own export, in which an empty value is meant. */
  isExport: boolean;
  /** Rancher's JSON API, whose keys are in camel case throughout. */
  isFromApi: boolean;
}

type Path = (string | number)[];

/** Maps of the user's own keys to text. */
const textMaps =
  /^((win_)?extra_args|options|labels|annotations|node_selector)$/;
/** Kubernetes' own structures, which RKE passes on. */
const embedded =
  /^(admission_configuration|policy|update_strategy|tolerations|extra_envs|extra_volumes|extra_volume_mounts|(win_)?extra_args_array|stubdomains)$/;

/** By path, with RKE's spellings and without indexes. */
const removed: [RegExp, Reason][] = [
  [/^ssh_(key|cert)$/, 'credentials-removed'],
  [/^ssh_((key|cert)_path|agent_auth)$/, 'ssh-settings-removed'],
  [/^bastion_host$/, 'bastion-left-out'],
  [/^addons_include$/, 'addons-not-included'],
  [credentialField, 'credentials-removed'],
  [
    /^services\.[\w-]+\.extra_args\.(cloud_provider|cloud_config|hostname_override)$/,
    'provider-settings-removed',
  ],
];
/** One more than the longest of those paths has. */
const keysCompared = 5;
/** A label's, with its prefix. */
const longestKey = 317;
const mostValues = 20_000;

/** What remains of a `cluster.yml` after its name, nodes and cloud provider. */
export function readSettings(
  fields: SourceMap['entries'],
  removals: Removals,
  { isExport, isFromApi }: Source,
): JsonObject {
  const spell = memoize(rkeKey);
  let count = 0;

  function readMap(entries: SourceMap['entries'], path: Path): JsonObject {
    const isTextMap = textMaps.test(`${path.at(-1)}`);
    const respells = !isTextMap && (isFromApi || path.join() === 'services');
    return Object.fromEntries(
      [...entries].flatMap(([written, node]) => {
        if (written.length > longestKey) {
          throw errorAt(
            node.line,
            `A key is longer than ${longestKey} characters.`,
          );
        }
        const key = respells ? spell(written) : written;
        const value = readField(node, [...path, key], isTextMap);
        return value === undefined ? [] : [[key, value]];
      }),
    );
  }

  function readField(
    node: SourceNode,
    path: Path,
    isText: boolean,
  ): JsonValue | undefined {
    if (++count > mostValues) {
      throw errorAt(node.line, 'The file holds too many values.');
    }
    const keys = path.filter(key => typeof key === 'string');
    const name = keys.slice(-keysCompared).map(spell).join('.');
    const reason = removed.find(([pattern]) => pattern.test(name))?.[1];
    // `use_instance_metadata_token: true` is a switch, not a secret.
    const isSwitch = node.kind === 'scalar' && typeof node.value === 'boolean';
    if (reason && !(isSwitch && reason === 'credentials-removed')) {
      if (!isUnset(node)) removals.add(reason, formatPath(path));
      return undefined;
    }
    if (
      path.at(-1) === 'extra_envs' &&
      node.kind === 'list' &&
      !isUnset(node)
    ) {
      return node.items
        .filter(item => !takesOutVariable(item))
        .map(item => toJson(item));
    }
    if (embedded.test(`${path.at(-1)}`) && !isUnset(node)) return toJson(node);
    if (node.kind === 'scalar') return readScalar(node, path, isText);

    const value =
      node.kind === 'map'
        ? readMap(node.entries, path)
        : node.items
            .map((item, index) => readField(item, [...path, index], false))
            .filter(item => item !== undefined);
    return isEmpty(value) && !isExport ? undefined : value;
  }

  /** For a variable as Kubernetes writes it. One with `valueFrom` only names its source. */
  function takesOutVariable(item: SourceNode): boolean {
    const name = textOf(child(item, 'name')) ?? '';
    if (!textOf(child(item, 'value')) || !isSecretVariable(name)) return false;
    removals.add('credentials-removed', name.slice(0, longestKey));
    return true;
  }

  function readScalar(
    node: SourceScalar,
    path: Path,
    isText: boolean,
  ): JsonValue | undefined {
    const text = textOf(node);
    if (path.join() === 'addons' && text) return withoutSecrets(text, removals);
    const [variable] = text?.split('=', 1) ?? [''];
    if (/extra_env$/.test(`${path.at(-2)}`) && isSecretVariable(variable)) {
      removals.add('credentials-removed', variable.slice(0, longestKey));
      return undefined;
    }
    if (isExport) return node.value;
    if (text === undefined || (text === '' && !isText)) return undefined;
    if (!isText && !text.includes('\n')) filledText(node);
    return isText || path.join() === 'kubernetes_version'
      ? text
      : valueOf(node, text);
  }

  return readMap(fields, []);
}

/**
 * RKE reads any scalar into a text field as it is spelled, and takes no text for
 * a number or a switch. So `"30"` can become a number, and `0123` stays text.
 */
function valueOf(node: SourceScalar, text: string): JsonValue {
  if (typeof node.value === 'boolean') return node.value;
  if (/^(true|false)$/.test(text)) return text === 'true';
  const number = Number(text);
  return Number.isFinite(number) && `${number}` === text ? number : text;
}

function isUnset(node: SourceNode): boolean {
  if (node.kind === 'scalar') return !textOf(node) || node.value === false;
  return [...(node.kind === 'list' ? node.items : node.entries.values())].every(
    isUnset,
  );
}

/** Less the documents that hold a Secret or the external controller. The others stay byte for byte. */
function withoutSecrets(
  addons: string,
  removals: Removals,
): string | undefined {
  const kept = addons.split(/^(?=---)/m).filter(document => {
    if (holdsSecret(document)) {
      removals.add('credentials-removed', 'a Secret in addons');
      return false;
    }
    if (/^[ \t-]*image:.*openstack-cloud-controller-manager/m.test(document)) {
      removals.add(
        'provider-settings-removed',
        'the cloud controller in addons',
      );
      return false;
    }
    return true;
  });
  return kept.join('') || undefined;
}
