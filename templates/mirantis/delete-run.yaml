apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-mirantis-delete-run
  title: Run an approved Mirantis MCP deletion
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
    - id: removeMachines
      name: Remove the machines
      action: cluster:mirantis:remove-machines
      input:
        requestId: ${{ parameters.requestId }}
    - id: removeKeys
      name: Take the cloud provider out of the model
      action: cluster:mirantis:remove-keys
      input:
        requestId: ${{ parameters.requestId }}
