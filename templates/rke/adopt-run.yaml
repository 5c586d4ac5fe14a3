apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-rke-adopt-run
  title: Run an approved RKE adoption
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
    - id: adopt
      name: Take over the state file
      action: cluster:rke:adopt
      input:
        requestId: ${{ parameters.requestId }}
