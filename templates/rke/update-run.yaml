apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-rke-update-run
  title: Run an approved RKE change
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
    - id: machines
      name: Make the machines
      action: cluster:rke:machines
      input:
        requestId: ${{ parameters.requestId }}
    - id: up
      name: Run rke up
      action: cluster:rke:up
      input:
        requestId: ${{ parameters.requestId }}
    - id: trim
      name: Remove the surplus machines
      action: cluster:rke:trim
      input:
        requestId: ${{ parameters.requestId }}
