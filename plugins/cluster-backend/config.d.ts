import type { HumanDuration } from '@backstage/types';

export interface Config {
  /** Slipway. */
  cluster: {
    /**
     * The groups whose members approve requests. The first also owns
     * discovered clusters, unless their target names an owner.
     */
    approvers: string[];

    /** Its members may run a request alone, with a reason. Off unless set. */
    emergencyGroup?: string;

    /** Rules by name. With no match, a request needs one approver's vote. */
    policy?: {
      [name: string]: {
        /** A condition in CEL. */
        when: string | boolean;
        /** What a match does. */
        effect: 'deny' | 'warn' | 'approve' | 'review';
        /** Shown to the requester and the approvers. */
        message?: string;
        /** For a review: how many people. 1 by default. */
        votes?: number;
        /** For a review: whose members. The approvers by default. */
        groups?: string[];
      };
    };

    /** Of all prices and budgets. EUR by default. */
    currency?: string;

    /** What an owner's clusters and open requests may add up to, at their largest. */
    budgets?: Array<{
      /** Without one, it is for each group that no budget names. */
      owner?: string;
      /** The targets that it covers. All by default. */
      targets?: string[];
      /** How many clusters. */
      clusters?: number;
      /** How many vCPUs. */
      cpus?: number;
      /** By the month. */
      cost?: number;
    }>;

    /**
     * The first key of each list is in use. The others open or verify what is older.
     * @deepVisibility secret
     */
    keys: {
      /** Each is 32 bytes in Base64. */
      encryption: string[];
      /** Each is an Ed25519 private key in PEM. */
      signing: string[];
    };

    /** How many runs may hold a scaffolder worker at once. 8 by default. */
    maxRuns?: number;

    /** How many of those may be on one target. Half by default, or all if only one target takes requests. */
    maxRunsPerTarget?: number;

    /** How many plans, requests and campaigns one user may ask of a replica in a minute. 300 by default. */
    maxPlansPerMinute?: number;

    /**
     * The places where clusters may be made. A target's name is a DNS label,
     * and is the catalog namespace of its clusters.
     */
    targets?: {
      [name: string]: {
        /** How its clusters are made. */
        provider:
          'gardener' | 'rke' | 'rancher' | 'mirantis' | 'puppet' | 'openshift';
        /** Shown in place of the name. */
        title?: string;
        /** The group that owns the target's discovered clusters. */
        owner?: string;
        /** Gives inventory and plans, and writes nothing. */
        readOnly?: boolean;
        /** Marks the target as a stand-in wherever it is shown. */
        sandbox?: boolean;
        /** What all of its clusters count as, whatever a request says. */
        environment?: 'development' | 'staging' | 'production';
        /** What a spec may refer to and still be approved by a rule. `servers` (names, addresses and ranges) is also all that an attached kubeconfig may name. */
        allow?: { secrets?: string[]; servers?: string[] };
        /** By the hour. Without them, cost is unknown. */
        prices?: {
          controlPlane: number;
          machines: { [machineType: string]: number };
        };
        /** Targets that name the same network are warned of overlapping node ranges. */
        network?: string;
        /** Gives its clusters' entities the annotations by which Backstage's Kubernetes plugin locates them. */
        kubernetesPlugin?: {
          /** How that plugin signs in to them, such as `oidc`. */
          authProvider: string;
          /** For `oidc`: the portal's auth provider whose token the clusters take. */
          oidcTokenProvider?: string;
        };
        /** Gardener: the path of a project service account's kubeconfig. Rancher: that of its management cluster. */
        kubeconfig?: string;
        /** Gardener and Rancher: the context to use, if not the file's current one. */
        context?: string;
        /** Gardener: the project's namespace, if not the context's. Rancher: the clusters', if not `fleet-default`. */
        namespace?: string;
        /** Gardener: the Gardener Dashboard's address, for links to it. */
        dashboardUrl?: string;
        /** RKE: the `rke` program, as a name on `PATH` or a path. */
        binary?: string;
        /** RKE: how the portal signs in to nodes. */
        ssh?: {
          user: string;
          keyFile: string;
          /** Nova's name for the key's public half. */
          keyPair?: string;
          /** How long new servers get to start SSH and Docker. 600 by default. */
          waitSeconds?: number;
        };
        /** RKE: a cloud-init file for the servers that Slipway makes. */
        userDataFile?: string;
        /** The Kubernetes versions on offer. For RKE, those that the program lists by default. */
        versions?: string[];
        /** Rancher: the names of the security groups that every server joins. */
        securityGroups?: string[];
        /** Rancher: the images' user, if not `ubuntu`. */
        sshUser?: string;
        /** Mirantis: the repository of the Reclass model. Puppet: the control repository. */
        git?: {
          url: string;
          /** `main` by default. */
          branch?: string;
          push?: 'direct' | 'review' | 'gerrit';
          username?: string;
          /** @visibility secret */
          password?: string;
          /** @visibility secret */
          token?: string;
          caFile?: string;
          sshKeyFile?: string;
          knownHostsFile?: string;
          author?: { name: string; email: string };
        };
        /** Mirantis: the Salt Master's public key, which encrypts the password in the model. */
        gpgPublicKeyFile?: string;
        /** Mirantis: commits the password as it is, if there is no such key. */
        allowClearTextPassword?: boolean;
        /** Puppet: the major version of puppet-k8s that the site runs, 2 or 3. */
        moduleVersion?: number;
        /** Puppet: hiera-eyaml's `public_key.pkcs7.pem`. */
        eyamlPublicKeyFile?: string;
        /** Puppet: the hosts that clusters may have. `*` stands for any part of one label. */
        allowedHosts?: string[];
        /** Puppet: addresses that the site holds ready for control planes, for the form to offer. */
        controlPlaneUrls?: string[];
        /** Puppet: Hiera values that a new cluster gets where its spec gives none. */
        defaults?: { [key: string]: unknown };
        /** OpenShift: the two projects, and who signs in to them. */
        google?: {
          /** Gets the machines. */
          serviceProject: string;
          /** Owns the shared VPC. */
          hostProject: string;
          /** A service account's JSON key. */
          keyFile?: string;
          /** In place of a key: whatever Google's libraries find on the portal's host. */
          ambientCredentials?: boolean;
          /** The key for every call to the host project, if that has an account of its own. */
          hostKeyFile?: string;
          /** One address for all APIs, or one for each that is not at its public address. */
          endpoints?:
            | string
            | {
                compute?: string;
                dns?: string;
                iam?: string;
                cloudresourcemanager?: string;
                serviceusage?: string;
                storage?: string;
              };
        };
        /** OpenShift: the regions on offer. */
        regions?: string[];
        /** OpenShift: the Cloud DNS zone of public clusters. In the service project by default. */
        publicZone?: { name: string; project?: 'service' | 'host' };
        /** OpenShift: Red Hat's pull secret. */
        pullSecretFile?: string;
        /** OpenShift: the key that the installer gets and that clusters keep. `google.keyFile` by default. Never that of the host project's account. */
        clusterKeyFile?: string;
        /** OpenShift: the releases on offer, each with its `openshift-install`. */
        releases?: Array<{ version: string; binary: string }>;
        /** OpenShift: whether the portal reaches the VPC, as internal clusters need. */
        reachesVpc?: boolean;
        /** OpenShift: the base domains that internal clusters may have besides the public zone's. */
        internalDomains?: string[];
        /** The Nova key pair of the servers that are made, except for RKE. */
        keyPair?: string;
        /** On OpenStack: Slipway's own sign-in, written out or from a `clouds.yaml`. */
        openstack?: {
          cloudsYaml?: string;
          secureYaml?: string;
          cloud?: string;
          authUrl?: string;
          username?: string;
          userId?: string;
          /** @visibility secret */
          password?: string;
          userDomainName?: string;
          userDomainId?: string;
          projectName?: string;
          projectId?: string;
          projectDomainName?: string;
          projectDomainId?: string;
          applicationCredentialId?: string;
          applicationCredentialName?: string;
          /** @visibility secret */
          applicationCredentialSecret?: string;
          region?: string;
          interface?: 'public' | 'internal' | 'admin';
          caFile?: string;
          /** The ranges that may reach SSH on the servers that Slipway makes. */
          sshFrom?: string[];
          /** The ranges that may reach their Kubernetes API. */
          apiFrom?: string[];
        };
        /** On OpenStack: the sign-in that is written into clusters. */
        clusterCredentials?: {
          cloudsYaml?: string;
          secureYaml?: string;
          cloud?: string;
          authUrl?: string;
          username?: string;
          userId?: string;
          /** @visibility secret */
          password?: string;
          userDomainName?: string;
          userDomainId?: string;
          projectName?: string;
          projectId?: string;
          projectDomainName?: string;
          projectDomainId?: string;
          applicationCredentialId?: string;
          applicationCredentialName?: string;
          /** @visibility secret */
          applicationCredentialSecret?: string;
          region?: string;
          interface?: 'public' | 'internal' | 'admin';
          caFile?: string;
        };
      };
    };

    /** The site's own templates. */
    templates?: {
      /** The names of Slipway's templates that the site registers itself, such as `cluster-gardener-create`. */
      replaced?: string[];
      /** By operation, a template to launch once such a request has succeeded. */
      onSuccess?: {
        create?: string;
        update?: string;
        operate?: string;
        adopt?: string;
        release?: string;
        delete?: string;
      };
    };

    /** Each is a duration, such as `30s`. */
    timing?: {
      /** How long a silent run or observer counts as alive, and so how soon another replica takes over. Keep it above one second. 15 seconds by default. */
      lease?: HumanDuration | string;
      /** How often a replica looks for work that is due, and the first pause before a retry. 1 second by default. */
      poll?: HumanDuration | string;
      /** How long a cluster may take to reach what a run wrote. 2 hours by default. */
      converge?: HumanDuration | string;
      /** How long a reminder is out before a cluster is deleted at its end date. 3 days by default. */
      notice?: HumanDuration | string;
      /** How long a request or a campaign may wait for its votes. 7 days by default. */
      answer?: HumanDuration | string;
      /** How long an audit entry may wait for a signed checkpoint. 1 minute by default. */
      checkpoint?: HumanDuration | string;
    };
  };
}
