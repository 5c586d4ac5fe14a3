import type { Finding } from '@slipway/plugin-cluster-common';
import type { MirantisSpec } from '@slipway/plugin-cluster-common/internal';
import { compact, difference, mapValues } from 'lodash';
import { loadSignIn, type SignIn } from '../../connectors/openstack';
import type { ClusterSecrets } from '../records';
import { error, warning } from '../shared/findings';
import type { Folder } from './model/Folder';
import { allKeys, keys, specKeys } from './model/keys';
import { Password } from './model/password';
import { escapeReferences, type Values, whyUncarriable } from './model/values';
import { readPublicKey, type Site } from './Site';

/** What the target gives to each of its clusters. */
export interface Settings {
  password: Password;
  findings: Finding[];
  /** The ten keys. `password` is in the form in which it is to be written. */
  valuesFor(param: MirantisSpec['_param'], password: string): Values;
}

interface Project {
  id: string;
  name: string;
  region?: string;
}

export async function readSettings({ config, cloud }: Site): Promise<Settings> {
  return settingsOf(
    loadSignIn(config.clusterCredentials),
    await cloud.project(),
    readPublicKey(config),
  );
}

/** `project` is the one that the servers are in. */
export function settingsOf(
  signIn: SignIn,
  project: Project,
  publicKey?: string,
): Settings {
  const { username = '', password = '', userDomainId } = signIn;
  const texts = {
    [keys.user]: username,
    [keys.password]: password,
    [keys.authUrl]: signIn.authUrl,
    [keys.tenant]: project.id,
    [keys.domain]: userDomainId ?? 'default',
    [keys.region]: signIn.region ?? project.region ?? '',
  };
  const garbled = Object.entries(texts).map(([key, text]) => {
    const why = whyUncarriable(text);
    return (
      why &&
      `give ${key} a value that ${why}. MCP writes it into cloud-config.conf without quotes, so the platform team has to choose another.`
    );
  });
  return {
    password: new Password(password, publicKey),
    findings: compact([
      ...compact([whyUnfit(signIn, project), ...garbled]).map(cause =>
        error(
          'credentials-unusable',
          '',
          `The target's clusterCredentials ${cause}`,
        ),
      ),
      signIn.caCert &&
        warning(
          'ca-not-carried',
          '',
          "This cloud's certificates come from a private authority, and the model has no key for one. The nodes must trust it already.",
        ),
    ]),
    valuesFor: (param, written) => ({
      [keys.enabled]: true,
      [keys.type]: 'openstack',
      ...mapValues(texts, escapeReferences),
      [keys.password]: written,
      [keys.subnet]: escapeReferences(param[keys.subnet] ?? ''),
      [keys.floatingNetwork]: escapeReferences(
        param[keys.floatingNetwork] ?? '',
      ),
    }),
  };
}

/** The target's keys that the model does not have as Slipway would write them. */
export async function staleKeys(
  { init }: Folder,
  settings: Settings,
  secrets: Pick<ClusterSecrets, 'get'>,
): Promise<string[]> {
  const password = await settings.password.known(secrets);
  const values = settings.valuesFor({}, password ?? '');
  return difference(allKeys, specKeys).filter(
    key => !init.holds(key, values[key]),
  );
}

function whyUnfit(signIn: SignIn, project: Project): string | undefined {
  if (!signIn.password || !signIn.username || signIn.clientCert) {
    return "must be a user's name and password. The model has no keys for a user id, an application credential or a client certificate.";
  }
  if (!signIn.userDomainId && signIn.userDomainName !== 'Default') {
    return "name the user's domain, and the model takes its id. The platform team has to set userDomainId.";
  }
  const isSameProject = signIn.projectId
    ? signIn.projectId === project.id
    : signIn.projectName === project.name;
  return isSameProject
    ? undefined
    : `are for another project than ${project.name}, so the cloud provider would not find the servers.`;
}
