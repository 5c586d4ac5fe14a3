apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-gardener-delete-run
  title: Run an approved Gardener deletion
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
    - id: confirmDeletion
      name: Confirm the deletion
      action: cluster:gardener:confirm-deletion
      input:
        requestId: ${{ parameters.requestId }}
    - id: delete
      name: Delete the Shoot
      action: cluster:gardener:delete
      input:
        requestId: ${{ parameters.requestId }}
