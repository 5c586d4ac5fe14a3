apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-rancher-delete-run
  title: Run an approved Rancher deletion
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
      name: Verify access to Rancher
      action: cluster:rancher:verify
      input:
        requestId: ${{ parameters.requestId }}
    - id: delete
      name: Delete the cluster in Rancher
      action: cluster:rancher:delete
      input:
        requestId: ${{ parameters.requestId }}
