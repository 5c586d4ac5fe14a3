apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-rke-delete-run
  title: Run an approved RKE deletion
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
      name: Verify access to the project
      action: cluster:rke:verify
      input:
        requestId: ${{ parameters.requestId }}
    - id: remove
      name: Run rke remove
      action: cluster:rke:remove
      input:
        requestId: ${{ parameters.requestId }}
    - id: removeMachines
      name: Remove the machines
      action: cluster:rke:remove-machines
      input:
        requestId: ${{ parameters.requestId }}
