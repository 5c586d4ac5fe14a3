apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-mirantis-create-run
  title: Run an approved Mirantis MCP create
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
    - id: machines
      name: Prepare the machines
      action: cluster:mirantis:machines
      input:
        requestId: ${{ parameters.requestId }}
    - id: commit
      name: Commit the cloud provider to the model
      action: cluster:mirantis:commit
      input:
        requestId: ${{ parameters.requestId }}
