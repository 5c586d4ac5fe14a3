import type { JsonObject } from '@backstage/types';
import type { PuppetHost } from '@slipway/plugin-cluster-common/internal';
import { difference, isEqual, mapValues, pickBy } from 'lodash';
import type { SealedSecrets, WantedState } from '../data';
import { absentData, hostData, specData } from '../data/hostData';
import { keys, profileClass, sealedKeysByRole, secretKeys } from '../data/keys';
import { parametersOf } from '../parameters';
import type { HieraFile } from './HieraFile';
import {
  classesOf,
  lookupOptionsOf,
  noShare,
  only,
  ownMarkOf,
  rivalIn,
  type Share,
  shareIn,
  without,
  withShare,
} from './mark';

/** What one host's file is to become. */
export interface HostEdit {
  host: PuppetHost;
  file: HieraFile;
  /** `whole`: Slipway put the host into the cluster. `partial`: somebody else did. */
  kind: 'whole' | 'partial' | 'absent';
  share: Share;
  /** Keys of an adopted cluster that the spec no longer has. */
  dropped: string[];
  data: JsonObject;
}

type Outcome = Pick<HostEdit, 'kind' | 'share'> & { dropped?: string[] };

export const placeholder = '(written when the request runs)';

/** Without secrets, the sealed values stay as they are, and a placeholder stands for a missing one. */
export function hostEditsOf(
  wanted: WantedState,
  fileOf: (host: PuppetHost) => HieraFile,
  secrets?: SealedSecrets,
): HostEdit[] {
  const { spec, cluster, adopted, leaving = [], isRetired } = wanted;
  function outcomeOf(host: PuppetHost, file: HieraFile): Outcome {
    if (isRetired || leaving.includes(host)) return absent(wanted, host, file);
    if (!adopted) return built(wanted, host, file, secrets);
    const earlier = adopted.before.hosts.find(({ name }) => name === host.name);
    const before = {
      spec: adopted.before,
      moduleVersion: wanted.moduleVersion,
    };
    if (earlier && !(keys.role in shareIn(file, cluster).values)) {
      return changed(wanted, host, file, specData(before, earlier));
    }
    const model = adopted.before.hosts.find(
      ({ name, role }) => role === host.role && name !== host.name,
    );
    const source = earlier ?? model;
    return added(
      wanted,
      host,
      file,
      source && {
        file: fileOf(source),
        fromSpec: specData(before, source),
      },
    );
  }

  return [...spec.hosts, ...leaving].map(host => {
    const file = fileOf(host);
    const { kind, share, dropped = [] } = outcomeOf(host, file);
    const data = without(withShare(file, cluster, share), dropped);
    return { host, file, kind, share, dropped, data };
  });
}

function built(
  wanted: WantedState,
  host: PuppetHost,
  file: HieraFile,
  secrets: SealedSecrets | undefined,
): Outcome {
  const known = secrets ?? shareIn(file, wanted.cluster).values;
  const sealed = Object.fromEntries(
    sealedKeysByRole[host.role].map(key => [key, known[key] ?? placeholder]),
  );
  const share = {
    values: { ...hostData(wanted, host), ...sealed },
    classes: [profileClass],
    lookupOptions: mapValues(only(sealed, secretKeys), () => ({
      convert_to: 'Sensitive',
    })),
  };
  return { kind: 'whole', share };
}

/** The host keeps its other values, so that Puppet removes what it installed, and loses its secrets. */
function absent(
  wanted: WantedState,
  host: PuppetHost,
  file: HieraFile,
): Outcome {
  const { cluster, adopted } = wanted;
  if (adopted ? rivalIn(file, wanted) : !ownMarkOf(file, cluster))
    return { kind: 'absent', share: noShare };
  const { values, classes, lookupOptions } = shareIn(file, cluster);
  const withdrawn = adopted ? [] : secretKeys;
  const share = {
    values: {
      ...without(values, withdrawn),
      ...absentData(host.role, { isAdopted: Boolean(adopted) }),
    },
    classes,
    lookupOptions: without(lookupOptions, withdrawn),
  };
  return { kind: 'absent', share };
}

/** An adopted host's values may be on any level, so only a changed one goes into its file. */
function changed(
  wanted: WantedState,
  host: PuppetHost,
  file: HieraFile,
  before: JsonObject,
): Outcome {
  const now = specData(wanted, host);
  const written = shareIn(file, wanted.cluster).values;
  const values = pickBy(
    now,
    (value, key) => key in written || !isEqual(value, before[key]),
  );
  const dropped = difference(Object.keys(before), Object.keys(now));
  return { kind: 'partial', share: { ...noShare, values }, dropped };
}

/** A host that joins an adopted cluster gets the classes, the token and the expressions of one like it, and then keeps them. */
function added(
  wanted: WantedState,
  host: PuppetHost,
  file: HieraFile,
  model: { file: HieraFile; fromSpec: JsonObject } | undefined,
): Outcome {
  const own = shareIn(file, wanted.cluster);
  const parameters = parametersOf(wanted.moduleVersion);
  // The certificate is for a cluster that Slipway once built, whose classes have the profile.
  const isRead = (key: string): boolean =>
    key === keys.caCert ||
    Boolean(parameters.get(key)?.roles.includes(host.role));
  const offered: Share = model
    ? {
        values: pickBy(model.file.data, (_, key) => isRead(key)),
        classes: difference(classesOf(model.file), classesOf(file)),
        lookupOptions: without(
          lookupOptionsOf(model.file),
          Object.keys(lookupOptionsOf(file)),
        ),
      }
    : noShare;
  const copied = keys.role in own.values ? own : offered;
  const inherited = without(copied.values, [
    keys.ensure,
    ...Object.keys(model?.fromSpec ?? {}),
  ]);
  const share = {
    values: { ...inherited, [keys.role]: host.role, ...specData(wanted, host) },
    classes: copied.classes,
    lookupOptions: only(copied.lookupOptions, Object.keys(inherited)),
  };
  return { kind: 'whole', share };
}
