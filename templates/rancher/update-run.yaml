apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-rancher-update-run
  title: Run an approved Rancher change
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
    - id: change
      name: Change the cluster in Rancher
      action: cluster:rancher:change
      input:
        requestId: ${{ parameters.requestId }}
