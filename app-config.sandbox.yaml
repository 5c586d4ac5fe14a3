# The stand-ins that `npm start` runs. They make no real clusters.
# The rules and budgets here leave every other target alone.
cluster:
  policy:
    sandbox-small:
      when: >-
        target.sandbox && environment == 'development'
        && (request.operation == 'create' || (request.operation == 'operate' && request.action == 'wake'))
        && has(request.expiresAt)
        && size.nodes.max <= 5 && has(size.cpus) && size.cpus.max <= 20
      effect: approve
      message: A development cluster with an end date, and at most 5 nodes and 20 vCPUs, is created or woken at once.
    sandbox-production:
      when: target.sandbox && environment == 'production'
      effect: review
      votes: 2
      message: Production takes two votes.

  budgets:
    - owner: group:default/team-a
      targets:
        [
          sandbox-gardener,
          sandbox-gardener-next,
          sandbox-rke,
          sandbox-rancher,
          sandbox-mirantis,
          sandbox-openshift,
        ]
      clusters: 100
      cpus: 4000
      cost: 150000
    - owner: group:default/team-b
      targets:
        [
          sandbox-gardener,
          sandbox-gardener-next,
          sandbox-rke,
          sandbox-rancher,
          sandbox-mirantis,
          sandbox-openshift,
        ]
      clusters: 100
      cpus: 4000
      cost: 150000

  # All prices are made up. They are euros by the hour.
  targets:
    sandbox-gardener:
      provider: gardener
      title: Gardener 1.107
      sandbox: true
      kubeconfig: ${SLIPWAY_DATA}/sandbox-gardener.kubeconfig
      kubernetesPlugin: { authProvider: oidc, oidcTokenProvider: demo }
      allow:
        secrets: [my-openstack-secret]
      prices:
        controlPlane: 0.1
        machines:
          SCS-2V:4:100: 0.06
          SCS-2V:8:100: 0.08
          SCS-2V:16:50: 0.11
          SCS-4V:8:100: 0.11
          SCS-4V:16:100: 0.15
          SCS-4V:32:100: 0.23
          SCS-8V:8:100: 0.17
          SCS-8V:16:100: 0.21
          SCS-8V:32:100: 0.29
          SCS-16V:32:100: 0.41
          SCS-16V:64:100: 0.57
    sandbox-gardener-next:
      provider: gardener
      title: Gardener 1.149
      sandbox: true
      kubeconfig: ${SLIPWAY_DATA}/sandbox-gardener-next.kubeconfig
      allow:
        secrets: [my-openstack-secret, core-aws, core-azure, core-gcp]
      prices:
        controlPlane: 0.1
        machines:
          SCS-2V-4: 0.05
          SCS-2V-8: 0.07
          SCS-4V-16: 0.14
          SCS-4V-16-arm: 0.11
          SCS-8V-32: 0.28
          SCS-16V-128: 0.88
          SCS-32V-64: 0.8
          m5.large: 0.12
          m5.xlarge: 0.24
          Standard_D2_v3: 0.12
          Standard_D4_v3: 0.24
          n1-standard-2: 0.11
          n2-standard-4: 0.22
    sandbox-rke:
      provider: rke
      title: RKE on OpenStack
      sandbox: true
      openstack:
        cloudsYaml: ${SLIPWAY_DATA}/sandbox-clouds.yaml
        cloud: slipway
        sshFrom: [192.0.2.0/24]
        apiFrom: [192.0.2.0/24]
      clusterCredentials:
        cloudsYaml: ${SLIPWAY_DATA}/sandbox-clouds.yaml
        cloud: clusters
      binary: ${SLIPWAY_DATA}/sandbox-rke/rke
      ssh:
        user: ubuntu
        keyFile: ${SLIPWAY_DATA}/sandbox-rke/ssh-key
        keyPair: slipway
      allow:
        secrets: []
        servers: [127.0.0.1]
      prices: &flavorPrices
        controlPlane: 0
        machines:
          m1.tiny: 0.01
          m1.small: 0.03
          m1.medium: 0.06
          m1.large: 0.12
          m1.xlarge: 0.24
          v1.diskless: 0.1
    sandbox-mirantis:
      provider: mirantis
      title: Mirantis MCP on OpenStack
      sandbox: true
      openstack:
        cloudsYaml: ${SLIPWAY_DATA}/sandbox-clouds.yaml
        cloud: slipway
        sshFrom: [192.0.2.0/24]
        apiFrom: [192.0.2.0/24]
      clusterCredentials:
        cloudsYaml: ${SLIPWAY_DATA}/sandbox-clouds.yaml
        cloud: plain
      git:
        url:
          $file: ${SLIPWAY_DATA}/sandbox-mirantis/model.url
        username: slipway
        password: sandbox-git
      gpgPublicKeyFile: ${SLIPWAY_DATA}/sandbox-mirantis/salt-master.pub.asc
      keyPair: slipway
      allow:
        secrets: []
        servers: [127.0.0.1]
      prices: *flavorPrices
    sandbox-rancher:
      provider: rancher
      title: RKE2 through Rancher
      sandbox: true
      kubeconfig: ${SLIPWAY_DATA}/sandbox-rancher.kubeconfig
      versions: [v1.34.1+rke2r1, v1.33.5+rke2r1, v1.32.9+rke2r1]
      securityGroups: [default]
      openstack:
        cloudsYaml: ${SLIPWAY_DATA}/sandbox-clouds.yaml
        cloud: slipway
      clusterCredentials:
        cloudsYaml: ${SLIPWAY_DATA}/sandbox-clouds.yaml
        cloud: clusters
      prices: *flavorPrices
    sandbox-puppet:
      provider: puppet
      title: Own hosts through Puppet
      sandbox: true
      git:
        url:
          $file: ${SLIPWAY_DATA}/sandbox-puppet/control.url
        branch: production
        username: slipway
        password: sandbox-git
      moduleVersion: 2
      eyamlPublicKeyFile: ${SLIPWAY_DATA}/sandbox-puppet/public_key.pkcs7.pem
      allowedHosts: ['*.sandbox.test']
      versions: [1.36.1, 1.35.4, 1.34.7]
      controlPlaneUrls:
        $include: ${SLIPWAY_DATA}/sandbox-puppet/addresses.json
      # The download address and the package sources that 2.0.1 has by default are retired.
      defaults:
        k8s::native_url_template: https://dl.k8s.io/release/v%{version}/bin/%{kernel}/%{arch}/%{binary}
        k8s::container_manager: containerd
        k8s::manage_repo: false
      allow:
        secrets: []
        servers: [127.0.0.1]
      prices:
        controlPlane: 0
        machines: { server: 0.08, node: 0.12 }
    sandbox-openshift:
      provider: openshift
      title: OpenShift on Google Cloud
      sandbox: true
      google:
        serviceProject: sandbox-clusters
        hostProject: sandbox-network
        keyFile: ${SLIPWAY_DATA}/sandbox-openshift/service-key.json
        hostKeyFile: ${SLIPWAY_DATA}/sandbox-openshift/host-key.json
        endpoints:
          $file: ${SLIPWAY_DATA}/sandbox-openshift/google.url
      regions: [us-central1]
      publicZone: { name: public }
      reachesVpc: true
      pullSecretFile: ${SLIPWAY_DATA}/sandbox-openshift/pull-secret.json
      releases:
        $include: ${SLIPWAY_DATA}/sandbox-openshift/releases.json
      allow:
        secrets: []
        servers: [127.0.0.1]
      prices:
        controlPlane: 0
        machines:
          e2-standard-2: 0.07
          e2-standard-4: 0.14
          e2-standard-8: 0.28
          n1-standard-1: 0.05
          n1-standard-2: 0.1
          n1-standard-4: 0.2
          n1-standard-8: 0.4
          n1-standard-16: 0.8
          n2-standard-2: 0.11
          n2-standard-4: 0.22
          n2-standard-8: 0.44
          n2-standard-16: 0.88
          n2-standard-32: 1.76
          n2-highmem-2: 0.14
          n2-highmem-4: 0.28
          n2-highmem-8: 0.56
          c3-standard-4: 0.24
          c3-standard-8: 0.48
