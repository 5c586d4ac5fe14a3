apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: cluster-openshift-operate-run
  title: Run an approved OpenShift clean start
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
    - id: clear
      name: Remove the expired install
      action: cluster:openshift:clear
      input:
        requestId: ${{ parameters.requestId }}
    - id: apis
      name: Enable the APIs
      action: cluster:openshift:apis
      input:
        requestId: ${{ parameters.requestId }}
    - id: ignition
      name: Make the manifests and Ignition files
      action: cluster:openshift:ignition
      input:
        requestId: ${{ parameters.requestId }}
    - id: nat
      name: Provide NAT
      action: cluster:openshift:nat
      input:
        requestId: ${{ parameters.requestId }}
    - id: loadBalancers
      name: Make the API load balancers
      action: cluster:openshift:load-balancers
      input:
        requestId: ${{ parameters.requestId }}
    - id: dns
      name: Make the DNS zone and API records
      action: cluster:openshift:dns
      input:
        requestId: ${{ parameters.requestId }}
    - id: firewall
      name: Make the firewall rules
      action: cluster:openshift:firewall
      input:
        requestId: ${{ parameters.requestId }}
    - id: accounts
      name: Make the service accounts
      action: cluster:openshift:accounts
      input:
        requestId: ${{ parameters.requestId }}
    - id: image
      name: Copy the RHCOS image
      action: cluster:openshift:image
      input:
        requestId: ${{ parameters.requestId }}
    - id: bootstrap
      name: Start the bootstrap machine
      action: cluster:openshift:bootstrap
      input:
        requestId: ${{ parameters.requestId }}
    - id: controlPlane
      name: Start the control plane
      action: cluster:openshift:control-plane
      input:
        requestId: ${{ parameters.requestId }}
    - id: removeBootstrap
      name: Wait for bootstrap, and remove it
      action: cluster:openshift:remove-bootstrap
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
    - id: operators
      name: Wait for the operators
      action: cluster:openshift:operators
      input:
        requestId: ${{ parameters.requestId }}
