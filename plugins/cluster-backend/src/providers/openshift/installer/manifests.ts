import { pickBy } from 'lodash';
import { type Document, isMap, parseDocument } from 'yaml';
import type { Files } from './stored';

interface Network {
  project: string;
  name: string;
  workerSubnet: string;
}

const machineKinds: unknown[] = [
  'Machine',
  'MachineSet',
  'ControlPlaneMachineSet',
];

const ingressPath = 'manifests/cluster-ingress-default-ingresscontroller.yaml';

/** The installer writes this file only for an internal cluster. */
const defaultIngress = `apiVersion: operator.openshift.io/v1
kind: IngressController
metadata:
  name: default
  namespace: openshift-ingress-operator
`;

/**
 * Leaves machines, load balancers and DNS records to Slipway. Throws if a
 * manifest is not as expected, rather than pass over an edit.
 */
export function editManifests(given: Files, network: Network): Files {
  const files: Files = {
    [ingressPath]: defaultIngress,
    ...pickBy(given, (text, path) => !isMachine(path, text)),
  };
  function edit(
    path: string,
    kind: string,
    change: (manifest: Document) => void,
  ): void {
    const manifest = parseDocument(files[path] ?? '');
    if (manifest.errors.length > 0 || manifest.get('kind') !== kind) {
      throw new Error(
        `openshift-install wrote no ${kind} in ${path}, so Slipway cannot install this release.`,
      );
    }
    change(manifest);
    files[path] = manifest.toString({ lineWidth: 0 });
  }

  // The installer is told of no workers, and so would run the routers on the control plane.
  edit('manifests/cluster-scheduler-02-config.yml', 'Scheduler', manifest =>
    manifest.setIn(['spec', 'mastersSchedulable'], false),
  );
  edit(ingressPath, 'IngressController', manifest =>
    manifest.setIn(['spec', 'endpointPublishingStrategy'], {
      type: 'HostNetwork',
    }),
  );
  edit('manifests/cluster-dns-02-config.yml', 'DNS', manifest => {
    manifest.deleteIn(['spec', 'privateZone']);
    manifest.deleteIn(['spec', 'publicZone']);
  });
  edit('manifests/cloud-provider-config.yaml', 'ConfigMap', manifest =>
    manifest.setIn(
      ['data', 'config'],
      withNetwork(String(manifest.getIn(['data', 'config'])), network),
    ),
  );
  return files;
}

/** By kind, since the files' names differ between releases. */
function isMachine(path: string, text: string): boolean {
  if (!/^openshift\/.*\.ya?ml$/.test(path)) return false;
  const { contents } = parseDocument(text);
  return isMap(contents) && machineKinds.includes(contents.get('kind'));
}

function withNetwork(config: string, network: Network): string {
  const settings = {
    'network-project-id': network.project,
    'network-name': network.name,
    'subnetwork-name': network.workerSubnet,
  };
  const lines = config
    .split('\n')
    .filter(line => !Object.hasOwn(settings, line.split('=')[0].trim()));
  const header = lines.findIndex(line => /^\s*\[global\]\s*$/i.test(line));
  if (header < 0) {
    throw new Error(
      'openshift-install wrote a cloud provider config without [global], so Slipway cannot install this release.',
    );
  }
  const added = Object.entries(settings).map(
    ([key, value]) => `${key} = ${value}`,
  );
  lines.splice(header + 1, 0, ...added);
  return lines.join('\n');
}
