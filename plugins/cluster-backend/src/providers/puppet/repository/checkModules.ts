import type { Finding } from '@slipway/plugin-cluster-common';
import type { PuppetModuleVersion } from '@slipway/plugin-cluster-common/internal';
import { attempt, uniqBy } from 'lodash';
import { satisfies } from 'semver';
import { z } from 'zod';
import type { Snapshot } from '../../../connectors/git';
import { error, warning } from '../../shared/findings';
import type { WantedState } from '../data';
import { type Environment, readText } from './Environment';

interface Need {
  /** On the Forge. */
  slug: string;
  /** What the metadata of 2.0.1 and of 3.0.0 accepts. */
  ranges?: Record<PuppetModuleVersion, string>;
  /** A release that suits both. */
  example: string;
  /** Where only some hosts need it: which. */
  when?: string;
}

const both = (range: string): Need['ranges'] => ({ 2: range, 3: range });

const releases = { 2: '2.0.1', 3: '3.0.0' };

const dependencies: Need[] = [
  {
    slug: 'puppetlabs-stdlib',
    ranges: { 2: '>=5.0.0 <10.0.0', 3: '>=9.0.0 <10.0.0' },
    example: '9.6.0',
  },
  {
    slug: 'puppet-archive',
    ranges: { 2: '>=4.0.0 <8.0.0', 3: '>=4.0.0 <9.0.0' },
    example: '7.1.0',
  },
  {
    slug: 'puppet-systemd',
    ranges: { 2: '>=2.0.0 <6.0.0', 3: '>=2.0.0 <9.0.0' },
    example: '5.2.0',
  },
  { slug: 'puppet-kmod', ranges: both('>=3.2.0 <5.0.0'), example: '4.0.1' },
  {
    slug: 'puppet-augeasproviders_sysctl',
    ranges: both('>=3.0.0 <4.0.0'),
    example: '3.1.0',
  },
  { slug: 'puppet-augeasproviders_core', example: '4.0.1' },
];

const firewalls: Record<string, Need> = {
  iptables: {
    slug: 'puppetlabs-firewall',
    ranges: { 2: '>=7.0.0 <8.0.0', 3: '>=7.0.0 <9.0.0' },
    example: '7.0.2',
  },
  firewalld: {
    slug: 'puppet-firewalld',
    ranges: both('>=4.5.0 <6.0.0'),
    example: '5.0.0',
  },
};

const apt: Need = {
  slug: 'puppetlabs-apt',
  example: '9.4.0',
  when: 'on Debian and Ubuntu',
};

const metadataSchema = z.object({ version: z.string() });

/** r10k installs no dependencies by itself, so each has to be named. */
export async function checkModules(
  head: Snapshot,
  environment: Environment,
  wanted: WantedState,
): Promise<Finding[]> {
  const { moduleVersion, adopted } = wanted;
  const { puppetfile, modulepath } = environment;
  // An adopted cluster runs, so its site gets the modules from somewhere.
  const missing = adopted ? warning : error;
  const findings: Finding[] = [];
  if (
    puppetfile &&
    !puppetfile.moduledir.startsWith('/') &&
    !modulepath.includes(puppetfile.moduledir)
  ) {
    findings.push(
      missing(
        'modulepath-incomplete',
        '',
        `The Puppetfile installs into "${puppetfile.moduledir}", which the modulepath lacks. Add it in environment.conf.`,
      ),
    );
  }

  const release = releases[moduleVersion];
  const k8s = await installed(head, environment, 'k8s');
  if (!k8s) {
    findings.push(
      missing(
        'module-missing',
        '',
        `The Puppetfile does not install puppet-k8s. Add: mod 'puppet-k8s', '${release}'`,
      ),
    );
  } else if (!k8s.version) {
    findings.push(
      warning(
        'module-unpinned',
        '',
        `The repository pins no release of puppet-k8s, so Slipway cannot tell whether it is ${moduleVersion}.x. Pin one, such as ${release}.`,
      ),
    );
  } else if (!k8s.version.startsWith(`${moduleVersion}.`)) {
    findings.push(
      error(
        'module-version',
        '',
        `The repository has puppet-k8s ${k8s.version}, and the target's "moduleVersion" is ${moduleVersion}. Make them agree.`,
      ),
    );
  }

  for (const { slug, ranges, example, when } of needsOf(wanted)) {
    const module = await installed(head, environment, slug.split('-')[1]);
    const range = ranges?.[moduleVersion];
    if (!module) {
      findings.push(
        (when ? warning : missing)(
          'dependency-missing',
          '',
          `The Puppetfile does not install ${slug}, which puppet-k8s needs${when ? ` ${when}` : ''}. Add: mod '${slug}', '${example}'`,
        ),
      );
    } else if (module.version && range && !satisfies(module.version, range)) {
      findings.push(
        warning(
          'dependency-version',
          '',
          `The repository has ${slug} ${module.version}, and puppet-k8s ${release} asks for ${range}.`,
        ),
      );
    }
  }
  return findings;
}

function needsOf({ spec }: WantedState): Need[] {
  const mappings = spec.hosts.map(host => ({ ...spec.hiera, ...host.hiera }));
  const needs = mappings.flatMap(hiera => {
    const hasFirewall = Object.entries(hiera).some(
      ([key, value]) => key.endsWith('::manage_firewall') && value === true,
    );
    const type = hiera['k8s::firewall_type'];
    const possible = Object.entries(firewalls).filter(
      ([name]) => hasFirewall && name === (type ?? name),
    );
    return [
      ...possible.map(([name, need]) => ({
        ...need,
        when: type ? undefined : `on hosts with ${name}`,
      })),
      ...(hiera['k8s::manage_repo'] === false ? [] : [apt]),
    ];
  });
  return uniqBy([...dependencies, ...needs], 'slug');
}

/** From the Puppetfile, or kept in the repository itself. */
async function installed(
  head: Snapshot,
  environment: Environment,
  name: string,
): Promise<{ version?: string } | undefined> {
  const folder = environment.folderOf(name);
  if (!folder) return environment.puppetfile?.modules.get(name);
  if (head.entry(folder)?.kind !== 'folder') return {};
  const text = await readText(head, `${folder}/metadata.json`);
  return metadataSchema.safeParse(attempt(JSON.parse, text)).data ?? {};
}
