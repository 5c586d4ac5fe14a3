apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-gardener-create
  title: Create a Gardener cluster
  description: Choose from what a Gardener project offers now, or bring your own Shoot. You see the plan before you ask for approval.
  tags: [kubernetes, gardener]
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
      ui:options: &form { provider: gardener, operation: create }
      required: [target, name, spec]
      errorMessage:
        required:
          target: Choose a target.
          name: Give the cluster a name.
      properties:
        target:
          title: Target
          type: string
          ui:field: ClusterTarget
        name:
          title: Name
          type: string
          ui:field: ClusterName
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
          ui:field: GardenerShoot
          ui:backstage: { review: { show: false } }
          ui:options:
            # The organisation's defaults. What they leave out is taken from the
            # target. People can change all of it in the form.
            defaults:
              # The smallest machine type with at least this much is preselected.
              machine: { cpus: 2, memoryGiB: 4 }
              # Any part of a Shoot's spec.
              spec:
                provider:
                  workers:
                    - name: worker
                      minimum: 1
                      maximum: 3
                      maxSurge: 1
                      cri: { name: containerd }
                      volume: { size: 50Gi }
                networking:
                  type: cilium
                  nodes: 10.250.0.0/16
                maintenance:
                  timeWindow: { begin: '020000+0000', end: '040000+0000' }
                  autoUpdate:
                    { kubernetesVersion: true, machineImageVersion: true }
              # Laid over the above for one environment.
              environments:
                development:
                  purpose: development
                staging:
                  purpose: development
                production:
                  purpose: production
                  provider:
                    workers:
                      - { minimum: 3, maximum: 6 }
                  controlPlane:
                    highAvailability: { failureTolerance: { type: node } }
              # Laid over both for one target, such as `my-project: { region: RegionTwo }`.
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
