apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-puppet-delete-run
  title: Run an approved Puppet deletion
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
    - id: retire
      name: Tell the hosts to stop Kubernetes
      action: cluster:puppet:retire
      input:
        requestId: ${{ parameters.requestId }}
    - id: removeData
      name: Remove the hosts' data
      action: cluster:puppet:remove-data
      input:
        requestId: ${{ parameters.requestId }}
