import type { JsonObject, JsonValue } from '@backstage/types';
import { isPlainObject, omit } from 'lodash';
import { screenFields } from '../plan/fields';
import { rkeKey } from '../read/keys';
import { settingsOf, type State } from './stateFile';

/** Maps of the user's own keys, and Kubernetes' structures: the same in JSON and in YAML. */
const verbatim =
  /^((win_)?extra_args(_array)?|options|node_selector|stubdomains|tolerations|update_strategy|extra_(envs|volumes|volume_mounts)|admission_configuration|policy|custom_config|linear_autoscaler_params)$/;

const irregular = new Map([['ignoreDaemonSets', 'ignore_daemonsets']]);

/** RKE fills these in by version, so keeping them would hold an upgrade back. */
const derived = /^(system_images|image|infra_container_image)$/;

function respell(value: JsonValue | undefined, parent: string): JsonValue {
  if (Array.isArray(value)) return value.map(item => respell(item, parent));
  if (!isPlainObject(value)) return value ?? null;
  return Object.fromEntries(
    Object.entries(value as JsonObject).flatMap(([written, child]) => {
      const key = irregular.get(written) ?? rkeKey(written);
      if (derived.test(key)) return [];
      const isVerbatim =
        verbatim.test(key) ||
        (key === 'configuration' && parent === 'event_rate_limit');
      return [[key, isVerbatim ? child : respell(child, key)]];
    }),
  );
}

/**
 * A state's settings as `cluster.yml` spells them. Later runs repeat them, or RKE
 * would undo them. They stay out of the spec, since any of them may hold a credential.
 */
export function inheritedOf(state: State): {
  settings: JsonObject;
  leftOut: string[];
} {
  const { spec, findings } = screenFields(
    omit(respell(settingsOf(state), '') as JsonObject, 'kubernetes_version'),
    { keepCredentials: true },
  );
  return { settings: spec, leftOut: findings.map(({ path }) => path) };
}
