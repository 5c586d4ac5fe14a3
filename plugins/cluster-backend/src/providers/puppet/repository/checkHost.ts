import {
  certnameOf,
  type Finding,
  type PuppetHost,
} from '@slipway/plugin-cluster-common';
import { isEmpty, isEqual, isMatch } from 'lodash';
import { error, info, warning } from '../../shared/findings';
import type { WantedState } from '../data';
import { specData } from '../data/hostData';
import { keys } from '../data/keys';
import { type Parameter, parametersOf, valueOf } from '../parameters';
import type { Neighbour } from './DataFolder';
import type { HieraFile } from './HieraFile';
import type { HostEdit } from './hostEdits';
import type { MainManifest } from './MainManifest';
import {
  classesOf,
  lookupOptionsOf,
  markOf,
  only,
  ownMarkOf,
  shareIn,
} from './mark';

/** One host, with the other files that its lookups read. */
export interface HostContext extends HostEdit {
  neighbours: Neighbour[];
  /** Of the host in the spec. */
  path: string;
}

/** Whether Slipway may write what it is about to into the host's file. */
export function checkOwnership(
  wanted: WantedState,
  context: HostContext,
): Finding[] {
  const { host, file, kind, share, path } = context;
  if (kind !== 'whole') return [];
  const mark = markOf(file);
  if (mark && !ownMarkOf(file, wanted.cluster)) {
    return [
      error(
        'host-taken',
        path,
        `${file.path} puts ${host.name} into the cluster "${mark.cluster}". Take it out of that one first.`,
      ),
    ];
  }
  const own = shareIn(file, wanted.cluster).values;
  const taken = Object.keys(share.values).filter(
    key => key in file.data && !(key in own),
  );
  if (taken.length === 0) return [];
  return [
    error(
      'key-taken',
      path,
      `${file.path} already sets ${taken.join(', ')}, and Slipway does not overwrite what others wrote. Remove that, or adopt the cluster that ${host.name} is in.`,
    ),
  ];
}

/** Whether what Slipway writes is what the host's catalog would get. */
export function checkOverrides(
  wanted: WantedState,
  context: HostContext,
): Finding[] {
  const { host, file, data, kind, share, dropped, neighbours } = context;
  const parameters = parametersOf(wanted.moduleVersion);
  const inSpec = specData(wanted, host);
  // A host that is on its way out needs nothing but to be told so.
  const written =
    kind === 'absent' ? only(share.values, [keys.ensure]) : share.values;
  const isBuilt = kind === 'whole' && !wanted.adopted;
  const leaderOf = ({ follows }: Parameter): string | undefined => {
    if (!follows || follows in written) return follows;
    const next = parameters.get(follows);
    return next && leaderOf(next);
  };

  const places = [{ file, isHigher: false, isCertain: true }, ...neighbours];
  return places.flatMap(({ file: other, isHigher, isCertain }) => {
    const report = (code: string, key: string, consequence: string): Finding =>
      isCertain
        ? error(
            code,
            '',
            `${other.path} sets ${key}, which ${consequence}. Remove it there.`,
          )
        : warning(
            code,
            '',
            `${other.path} sets ${key}, which ${consequence} if a host's facts select that file.`,
          );
    const findings: Finding[] = [];
    const extras: string[] = [];
    for (const [key, value] of Object.entries(
      other === file ? data : other.data,
    )) {
      const parameter = parameters.get(key);
      if (key in share.values) {
        if (key in written && isHigher && !isEqual(value, written[key])) {
          findings.push(
            report(
              'key-overridden',
              key,
              "overrides Slipway's value from a higher level",
            ),
          );
        }
      } else if (dropped.includes(key)) {
        findings.push(
          report(
            'key-remains',
            key,
            'would stay in effect though the spec drops it',
          ),
        );
      } else if (
        parameter?.roles.includes(host.role) &&
        !(key in inSpec) &&
        value !== null
      ) {
        const leader = leaderOf(parameter);
        const isSlipways =
          parameter.refusal === 'computed' || parameter.refusal === 'pki';
        if (parameter.refusal === 'unread' || parameter.refusal === 'passed')
          continue;
        if (leader && !isEqual(value, written[leader])) {
          findings.push(
            report(
              'key-overridden',
              key,
              `takes the place of Slipway's ${leader}`,
            ),
          );
        } else if (
          isBuilt &&
          isSlipways &&
          !isEqual(value, valueOf(written, key, wanted.moduleVersion))
        ) {
          findings.push(
            report(
              'key-conflicts',
              key,
              'conflicts with the roles, members and certificates that Slipway delivers',
            ),
          );
        } else if (isBuilt && isCertain) {
          extras.push(key);
        }
      }
    }
    for (const [key, options] of Object.entries(
      isHigher ? lookupOptionsOf(other) : {},
    )) {
      if (
        key in share.lookupOptions &&
        !isMatch(Object(options), Object(share.lookupOptions[key]))
      ) {
        findings.push(
          report(
            'key-overridden',
            `the lookup_options of ${key}`,
            'keeps the value from being Sensitive',
          ),
        );
      }
    }
    if (extras.length === 0) return findings;
    return [
      ...findings,
      info(
        'site-values',
        '',
        `${other.path} also sets ${extras.join(', ')} for these hosts. The plan's checks go by the spec alone.`,
      ),
    ];
  });
}

/** Whether the host gets Slipway's class, and keeps its others. There is no context where Hiera's files are unusable. */
export function checkClassification(
  manifest: MainManifest,
  host: PuppetHost,
  context?: HostContext,
): Finding[] {
  const refuse = (code: string, message: string): Finding[] => [
    error(code, '', message),
  ];
  const certname = certnameOf(host);
  if (manifest.refuses(certname)) {
    return refuse(
      'node-unmatched',
      `No node block in ${manifest.path} matches ${certname}, so Puppet would refuse it. Add: node default {}`,
    );
  }
  const inclusion = manifest.inclusionFor(certname);
  const line = "lookup('classes', Array[String], 'unique', []).include";
  if (inclusion === 'none') {
    return refuse(
      'classes-not-included',
      `${manifest.path} does not include the classes that Hiera lists for a host. Add, outside any node block: ${line}`,
    );
  }
  if (!context) return [];
  const { file, share, neighbours } = context;
  const files = [file, ...neighbours.map(neighbour => neighbour.file)];
  const isMerged = (other: HieraFile): boolean =>
    /unique|deep/.test(
      JSON.stringify(lookupOptionsOf(other)[keys.classes] ?? ''),
    );
  if (inclusion === 'merged' || files.some(isMerged)) return [];
  const hidesAlready = classesOf(file).some(
    name => !share.classes.includes(name),
  );
  const rival = neighbours.find(
    ({ file: other, isHigher }) =>
      !isEmpty(classesOf(other)) && (isHigher || !hidesAlready),
  );
  if (!rival) return [];
  return refuse(
    'classes-not-merged',
    `${manifest.path} takes only the first "classes" that it finds, so those of ${rival.file.path} and Slipway's would hide each other. Use: ${line}`,
  );
}

/** A host that joins an adopted cluster depends on what the site has set up. */
export function checkInheritance({
  host,
  share,
  neighbours,
  path,
}: HostContext): Finding[] {
  const hasToken = [
    share.values,
    ...neighbours.map(({ file }) => file.data),
  ].some(data => keys.nodeToken in data);
  return [
    ...(share.classes.length > 0
      ? []
      : [
          warning(
            'classes-unknown',
            path,
            `Slipway found no "classes" of another node to copy to ${host.name}. Have it classified as the other nodes are.`,
          ),
        ]),
    ...(hasToken
      ? []
      : [
          warning(
            'token-unknown',
            path,
            `Slipway found no ${keys.nodeToken} for ${host.name}. Unless the site's own code gives it one, it cannot join.`,
          ),
        ]),
  ];
}
