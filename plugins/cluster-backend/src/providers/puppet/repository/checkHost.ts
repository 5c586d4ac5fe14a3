import type { Finding } from '@slipway/plugin-cluster-common';
import {
  certnameOf,
  type PuppetHost,
} from '@slipway/plugin-cluster-common/internal';
import { isEmpty } from 'lodash';
import { error, warning } from '../../shared/findings';
import type { WantedState } from '../data';
import { keys } from '../data/keys';
import type { Neighbour } from './DataFolder';
import type { HieraFile } from './HieraFile';
import type { HostEdit } from './hostEdits';
import type { MainManifest } from './MainManifest';
import { classesOf, lookupOptionsOf, rivalIn, shareIn } from './mark';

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
  if (kind === 'absent') return [];
  const rival = rivalIn(file, wanted);
  if (rival !== undefined) {
    return [
      error(
        'host-taken',
        path,
        `${file.path} puts ${host.name} into the cluster "${rival}". Take it out of that one first.`,
      ),
    ];
  }
  if (kind === 'partial') return [];
  const own = shareIn(file, wanted.cluster);
  const taken = [
    ...Object.keys(share.values).filter(
      key => key in file.data && !(key in own.values),
    ),
    ...Object.keys(share.lookupOptions)
      .filter(
        key => key in lookupOptionsOf(file) && !(key in own.lookupOptions),
      )
      .map(key => `the lookup_options of ${key}`),
  ];
  if (taken.length === 0) return [];
  return [
    error(
      'key-taken',
      path,
      `${file.path} already sets ${taken.join(', ')}, and Slipway does not overwrite what others wrote. Remove that, or adopt the cluster that ${host.name} is in.`,
    ),
  ];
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
