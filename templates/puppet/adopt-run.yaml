apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-puppet-adopt-run
  title: Run an approved Puppet adoption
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
    - id: adopt
      name: Record the cluster as managed
      action: cluster:puppet:adopt
      input:
        requestId: ${{ parameters.requestId }}
