apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-gardener-operate-run
  title: Run an approved Gardener operation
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
      action: cluster:gardener:verify
      input:
        requestId: ${{ parameters.requestId }}
    - id: operate
      name: Start the operation
      action: cluster:gardener:operate
      input:
        requestId: ${{ parameters.requestId }}
