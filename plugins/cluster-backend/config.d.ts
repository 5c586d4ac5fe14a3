import type { HumanDuration } from '@backstage/types';

export interface Config {
  cluster: {
    /**
     * The groups whose members approve requests. The first also owns
     * discovered clusters, unless their target names an owner.
     */
    approvers: string[];

    /**
     * The places where clusters may be made. A target's name is a DNS label,
     * and is the catalog namespace of its clusters.
     */
    targets?: {
      [name: string]: {
        provider: 'gardener';
        /** Shown in place of the name. */
        title?: string;
        /** The group that owns the target's discovered clusters. */
        owner?: string;
        /** Gives inventory and plans, and writes nothing. */
        readOnly?: boolean;
        /** Marks the target as a stand-in wherever it is shown. */
        sandbox?: boolean;
        /** Gardener: the path of a project service account's kubeconfig. */
        kubeconfig?: string;
        /** Gardener: the context to use, if not the file's current one. */
        context?: string;
        /** Gardener: the project's namespace, if not the context's. */
        namespace?: string;
        /** Gardener: the Gardener Dashboard's address, for links to it. */
        dashboardUrl?: string;
      };
    };

    timing?: {
      /** How long a silent run or observer counts as alive. 15 seconds by default. */
      lease?: HumanDuration | string;
      /** How often a replica looks for work that is due. 1 second by default. */
      poll?: HumanDuration | string;
      /** How long a cluster may take to reach what a run wrote. 2 hours by default. */
      converge?: HumanDuration | string;
      /** How long a reminder is out before a cluster is deleted at its end date. 3 days by default. */
      notice?: HumanDuration | string;
    };
  };
}
