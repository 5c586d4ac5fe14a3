import type { Finding } from '@slipway/plugin-cluster-common';
import type { InstallConfig } from '@slipway/plugin-cluster-common/internal';
import { get, isString } from 'lodash';
import type { Reference } from '../../provider';
import { error, warning } from '../../shared/findings';
import { withoutSignIn } from './values';

interface Address {
  path: string;
  url: string;
}

function proxiesOf(config: InstallConfig): Address[] {
  return ['proxy.httpProxy', 'proxy.httpsProxy'].flatMap(path => {
    const url = get(config, path);
    return isString(url) ? [{ path: `installConfig.${path}`, url }] : [];
  });
}

function mirrorsOf(config: InstallConfig): Address[] {
  return ['imageContentSources', 'imageDigestSources'].flatMap(key =>
    [config[key] ?? []].flat().flatMap((source, index) =>
      [get(source, 'mirrors') ?? []]
        .flat()
        .filter(isString)
        .map(mirror => ({
          path: `installConfig.${key}[${index}].mirrors`,
          url: `https://${mirror}`,
        })),
    ),
  );
}

function hostOf(url: string): string | undefined {
  return /^https?:\/\//.test(url) && URL.canParse(url)
    ? new URL(url).hostname
    : undefined;
}

/** The proxies and registries that the cluster would call. */
export function referencesOf(config: InstallConfig): Reference[] {
  return [...proxiesOf(config), ...mirrorsOf(config)].flatMap(
    ({ path, url }): Reference[] => {
      const name = hostOf(url);
      return name ? [{ kind: 'server', path, name }] : [];
    },
  );
}

function checkProxy({ path, url }: Address): Finding[] {
  if (withoutSignIn(url) !== url) {
    const message =
      'This holds a user and password, which everyone who sees the request could read. Use a proxy that needs none.';
    return [error('secret-in-spec', path, message)];
  }
  const message = 'Write a URL such as http://proxy.example.com:3128.';
  return hostOf(url) ? [] : [error('field-invalid', path, message)];
}

function checkMirrors(config: InstallConfig): Finding[] {
  if (!config.imageContentSources) return [];
  const path = 'installConfig.imageContentSources';
  if (config.imageDigestSources) {
    const message =
      'The installer refuses this beside imageDigestSources. Move its entries there.';
    return [error('mirrors-twice', path, message)];
  }
  const message = 'This is deprecated. Call it imageDigestSources.';
  return [warning('field-deprecated', path, message)];
}

export function checkServers(config: InstallConfig): Finding[] {
  return [...proxiesOf(config).flatMap(checkProxy), ...checkMirrors(config)];
}
