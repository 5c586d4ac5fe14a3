apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-gardener-adopt-run
  title: Run an approved Gardener adoption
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
    - id: mark
      name: Mark the Shoot as managed
      action: cluster:gardener:mark
      input:
        requestId: ${{ parameters.requestId }}
