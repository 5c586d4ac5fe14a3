apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-openshift-delete-run
  title: Run an approved OpenShift uninstall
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
      name: Verify access to the projects
      action: cluster:openshift:verify
      input:
        requestId: ${{ parameters.requestId }}
    - id: uninstall
      name: Uninstall the cluster
      action: cluster:openshift:uninstall
      input:
        requestId: ${{ parameters.requestId }}
