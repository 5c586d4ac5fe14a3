apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-mirantis-adopt-run
  title: Run an approved Mirantis MCP adoption
  description: Slipway launches this once a request is approved. Started by hand, it changes nothing.
spec:
  type: cluster-run
  parameters:
    required: [requestId]
    properties:
      requestId:
        title: Request
        type: string
  steps:
    - id: verify
      name: Verify access to the project and the model
      action: cluster:mirantis:verify
      input:
        requestId: ${{ parameters.requestId }}
    - id: adopt
      name: Record the cluster as managed
      action: cluster:mirantis:adopt
      input:
        requestId: ${{ parameters.requestId }}
