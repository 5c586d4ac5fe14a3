apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-mirantis-create
  title: Create a Mirantis MCP cluster
  description: Prepares the six OpenStack servers of a cluster in your MCP model, and commits its cloud provider's parameters. You then deploy it with MCP.
  tags: [kubernetes, openstack, mirantis]
spec:
  type: cluster
  presentation:
    buttonLabels:
      createButtonText: Request cluster

  parameters:
    - title: Cluster
      ui:field: ClusterFormPage
      # The scaffolder lists these at the top of the page already.
      ui:hideError: true
      ui:options: &form { provider: mirantis, operation: create }
      required: [target, name, spec]
      errorMessage:
        required:
          target: Choose a target.
          name: Choose a cluster of the model.
      properties:
        target:
          title: Target
          type: string
          ui:field: ClusterTarget
        name:
          title: Name
          type: string
          ui:field: MirantisFolder
        owner:
          title: Owner
          type: string
          ui:field: ClusterOwner
        environment:
          title: Environment
          type: string
          enum: [development, staging, production]
          default: development
          ui:field: ClusterEnvironment
        expiresAt:
          title: End date
          type: string
          ui:field: ClusterEndDate
        spec:
          title: Settings
          type: object
          ui:field: OpenStackCluster
          ui:backstage: { review: { show: false } }
          ui:options:
            # The organisation's defaults. What they leave out is taken from the
            # target. People can change all of it in the form.
            defaults:
              # The smallest flavor with a disk and at least this much is preselected.
              machine: { cpus: 2, memoryGiB: 4 }
              # The first of these that the target has is preselected.
              images: [ubuntu-16.04]
              # Any part of a spec.
              spec:
                deployed: false
                machines:
                  pools:
                    - { name: cfg, count: 1, roles: [salt-master] }
                    - { name: ctl, count: 3, roles: [controlplane, etcd] }
                    - { name: cmp, count: 2, roles: [worker] }
              # Laid over the above for one environment. Lists merge by position.
              environments: {}
              # Laid over all that for one target, such as `my-project: { machines: { subnet: <id> } }`.
              targets: {}

    - title: Plan
      ui:field: ClusterFormPage
      ui:hideError: true
      ui:options: *form
      required: [reason]
      errorMessage:
        required:
          reason: Give a reason.
      properties:
        plan:
          title: Plan
          type: object
          ui:field: ClusterPlan
          properties:
            digest:
              type: string
              ui:backstage: { review: { show: false } }
            summary:
              title: Plan
              type: array
              items: { type: string }
        reason:
          title: Reason
          type: string
          maxLength: 2000
          ui:field: ClusterReason

  steps:
    - id: request
      name: File the request
      action: cluster:request
      input:
        operation: create
        target: ${{ parameters.target }}
        name: ${{ parameters.name }}
        owner: ${{ parameters.owner }}
        environment: ${{ parameters.environment }}
        expiresAt: ${{ parameters.expiresAt }}
        spec: ${{ parameters.spec }}
        reason: ${{ parameters.reason }}
        digest: ${{ parameters.plan.digest }}

  output:
    links:
      - title: Open the request
        # A path, since the scaffolder opens a full address in a new tab.
        url: /cluster-requests/${{ steps.request.output.requestId }}
