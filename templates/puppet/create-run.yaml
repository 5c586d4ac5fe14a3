apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-puppet-create-run
  title: Run an approved Puppet create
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
    - id: secrets
      name: Generate the CAs and the token
      action: cluster:puppet:secrets
      input:
        requestId: ${{ parameters.requestId }}
    - id: commit
      name: Commit the hosts' data
      action: cluster:puppet:commit
      input:
        requestId: ${{ parameters.requestId }}
