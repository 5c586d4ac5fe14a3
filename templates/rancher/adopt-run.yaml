apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-rancher-adopt-run
  title: Run an approved Rancher adoption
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
    - id: mark
      name: Mark the cluster as managed
      action: cluster:rancher:mark
      input:
        requestId: ${{ parameters.requestId }}
