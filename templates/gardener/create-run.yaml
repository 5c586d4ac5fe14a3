apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-gardener-create-run
  title: Run an approved Gardener create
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
    - id: apply
      name: Apply the Shoot
      action: cluster:gardener:apply
      input:
        requestId: ${{ parameters.requestId }}
