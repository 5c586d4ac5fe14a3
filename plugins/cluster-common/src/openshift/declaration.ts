import type { ProviderDeclaration, StepDeclaration } from '../declarations';

export const openShiftSteps = {
  verify: {
    id: 'cluster:openshift:verify',
    title: 'Verify access to the projects',
    description:
      "Checks that the target's credentials work, and that the cluster's name is its own. Changes nothing.",
  },
  apis: {
    id: 'cluster:openshift:apis',
    title: 'Enable the APIs',
    description:
      'Enables the Google APIs that the two projects still lack. Safe to repeat.',
  },
  ignition: {
    id: 'cluster:openshift:ignition',
    title: 'Make the manifests and Ignition files',
    description:
      'Runs openshift-install, edits its manifests, and keeps its folder encrypted. A repeat keeps the same files.',
  },
  nat: {
    id: 'cluster:openshift:nat',
    title: 'Provide NAT',
    description:
      'Makes a router with NAT for the subnets that no NAT covers yet. Safe to repeat.',
  },
  loadBalancers: {
    id: 'cluster:openshift:load-balancers',
    title: 'Make the API load balancers',
    description:
      'Makes the internal load balancer and, for a public cluster, the public one. Safe to repeat.',
  },
  dns: {
    id: 'cluster:openshift:dns',
    title: 'Make the DNS zone and API records',
    description:
      'Makes the private zone and the records of the API server. Safe to repeat.',
  },
  firewall: {
    id: 'cluster:openshift:firewall',
    title: 'Make the firewall rules',
    description:
      'Makes the approved firewall rules in the host project. Safe to repeat.',
  },
  accounts: {
    id: 'cluster:openshift:accounts',
    title: 'Make the service accounts',
    description:
      "Makes the machines' service accounts and grants their roles, keeping all other bindings. Safe to repeat.",
  },
  image: {
    id: 'cluster:openshift:image',
    title: 'Copy the RHCOS image',
    description:
      'Copies the image that goes with the release into the service project. Safe to repeat.',
  },
  bootstrap: {
    id: 'cluster:openshift:bootstrap',
    title: 'Start the bootstrap machine',
    description:
      'Uploads its Ignition file, makes the machine, and puts it behind the API load balancers. Safe to repeat.',
  },
  controlPlane: {
    id: 'cluster:openshift:control-plane',
    title: 'Start the control plane',
    description:
      'Makes the masters, and puts them behind the API load balancers. Safe to repeat.',
  },
  removeBootstrap: {
    id: 'cluster:openshift:remove-bootstrap',
    title: 'Wait for bootstrap, and remove it',
    description:
      'Waits until the control plane stands by itself, then removes the bootstrap resources. Safe to repeat.',
  },
  workers: {
    id: 'cluster:openshift:workers',
    title: 'Start the workers',
    description: 'Makes the workers that are missing. Safe to repeat.',
  },
  csrs: {
    id: 'cluster:openshift:csrs',
    title: "Approve the nodes' certificates",
    description:
      'Approves the certificate requests of the machines that Slipway made, and no others, until all are ready. Safe to repeat.',
  },
  ingress: {
    id: 'cluster:openshift:ingress',
    title: 'Route application traffic',
    description:
      'Makes the ingress load balancer and the *.apps records, and adds the workers to it. Safe to repeat.',
  },
  operators: {
    id: 'cluster:openshift:operators',
    title: 'Wait for the operators',
    description:
      "Waits until the cluster's operators are available and have settled. Safe to repeat.",
  },
  removeWorkers: {
    id: 'cluster:openshift:remove-workers',
    title: 'Drain and remove the surplus workers',
    description:
      'Drains them, takes them out of the ingress load balancer, and deletes their instances and Nodes. Safe to repeat.',
  },
  clear: {
    id: 'cluster:openshift:clear',
    title: 'Remove the expired install',
    description:
      'Removes what an install made before its certificates expired, and discards its Ignition files. Safe to repeat.',
  },
  uninstall: {
    id: 'cluster:openshift:uninstall',
    title: 'Uninstall the cluster',
    description:
      'Removes from both projects what Slipway made for the cluster, and what the cluster made for itself. Safe to repeat.',
  },
} as const satisfies Record<string, StepDeclaration>;

const install = [
  openShiftSteps.apis,
  openShiftSteps.ignition,
  openShiftSteps.nat,
  openShiftSteps.loadBalancers,
  openShiftSteps.dns,
  openShiftSteps.firewall,
  openShiftSteps.accounts,
  openShiftSteps.image,
  openShiftSteps.bootstrap,
  openShiftSteps.controlPlane,
  openShiftSteps.removeBootstrap,
  openShiftSteps.workers,
  openShiftSteps.csrs,
  openShiftSteps.ingress,
  openShiftSteps.operators,
];

export const openShiftDeclaration: ProviderDeclaration = {
  id: 'openshift',
  title: 'OpenShift',
  distribution: 'OpenShift',
  soleCopy: "the installer's folder, with the administrator's credentials",
  operations: {
    create: [openShiftSteps.verify, ...install],
    update: [
      openShiftSteps.verify,
      openShiftSteps.workers,
      openShiftSteps.csrs,
      openShiftSteps.ingress,
      openShiftSteps.removeWorkers,
    ],
    operate: [openShiftSteps.verify, openShiftSteps.clear, ...install],
    release: [],
    delete: [openShiftSteps.verify, openShiftSteps.uninstall],
  },
};

/**
 * The `action` of an `operate` that begins an install anew, once its
 * certificates have expired.
 */
export const cleanStartAction = 'clean-start';
