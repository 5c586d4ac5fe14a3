apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-openshift-update-run
  title: Run an approved OpenShift scaling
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
    - id: workers
      name: Start the workers
      action: cluster:openshift:workers
      input:
        requestId: ${{ parameters.requestId }}
    - id: csrs
      name: Approve the nodes' certificates
      action: cluster:openshift:csrs
      input:
        requestId: ${{ parameters.requestId }}
    - id: ingress
      name: Route application traffic
      action: cluster:openshift:ingress
      input:
        requestId: ${{ parameters.requestId }}
    - id: removeWorkers
      name: Drain and remove the surplus workers
      action: cluster:openshift:remove-workers
      input:
        requestId: ${{ parameters.requestId }}
