apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-puppet-update-run
  title: Run an approved Puppet change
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
    - id: drain
      name: Drain the leaving nodes
      action: cluster:puppet:drain
      input:
        requestId: ${{ parameters.requestId }}
    - id: commit
      name: Commit the hosts' data
      action: cluster:puppet:commit
      input:
        requestId: ${{ parameters.requestId }}
    - id: upgradeNodes
      name: Upgrade the nodes
      action: cluster:puppet:upgrade-nodes
      input:
        requestId: ${{ parameters.requestId }}
    - id: removeNodes
      name: Remove the nodes that have left
      action: cluster:puppet:remove-nodes
      input:
        requestId: ${{ parameters.requestId }}
