apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-openshift-create
  title: Create an OpenShift cluster on Google Cloud
  description: OpenShift in a shared VPC. You choose the subnets and who may reach the cluster, and Slipway makes its machines, load balancers, DNS records and firewall rules.
  tags: [kubernetes, openshift, gcp]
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
      ui:options: &form { provider: openshift, operation: create }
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
          ui:field: OpenShiftCluster
          ui:backstage: { review: { show: false } }
          ui:options:
            # The organisation's defaults. What they leave out is taken from the
            # target. People can change all of it in the form.
            defaults:
              # Any part of a spec, such as `sourceRanges: { api: [10.0.0.0/8] }`.
              spec: {}
              # Laid over the above for one environment.
              environments: {}
              # Laid over all that for one target.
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
