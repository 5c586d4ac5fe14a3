apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-puppet-operate-run
  title: Run an approved Puppet operation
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
      name: Verify access to the control repository
      action: cluster:puppet:verify
      input:
        requestId: ${{ parameters.requestId }}
    - id: rotateToken
      name: Rotate the bootstrap token
      action: cluster:puppet:rotate-token
      input:
        requestId: ${{ parameters.requestId }}
