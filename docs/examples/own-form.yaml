# A site's own form: three sizes, and nothing else to choose.
apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: standard-cluster
  title: Order a standard cluster
  description: A development cluster in one of three sizes.
spec:
  type: cluster
  parameters:
    - title: Cluster
      required: [name, reason]
      properties:
        name:
          title: Name
          type: string
        nodes:
          title: Most nodes
          type: integer
          enum: [2, 5, 10]
          default: 2
        reason:
          title: What is it for?
          type: string
  steps:
    - id: request
      name: File the request
      action: cluster:request
      input:
        operation: create
        target: my-project
        name: ${{ parameters.name }}
        reason: ${{ parameters.reason }}
        # The plan pins what this leaves open, such as the Kubernetes version.
        spec:
          spec:
            cloudProfile: { kind: CloudProfile, name: pluscloudopen-hire }
            credentialsBindingName: my-openstack-secret
            region: RegionOne
            networking: { type: cilium, nodes: 10.250.0.0/16 }
            provider:
              type: openstack
              infrastructureConfig:
                apiVersion: openstack.provider.extensions.gardener.cloud/v1alpha1
                kind: InfrastructureConfig
                floatingPoolName: ext01
                networks: { workers: 10.250.0.0/16 }
              controlPlaneConfig:
                apiVersion: openstack.provider.extensions.gardener.cloud/v1alpha1
                kind: ControlPlaneConfig
                loadBalancerProvider: amphora
              workers:
                - name: worker
                  minimum: 1
                  maximum: ${{ parameters.nodes }}
                  zones: [nova]
                  machine: { type: 'SCS-2V:4:100' }
  output:
    links:
      - title: Open the request
        url: /cluster-requests/${{ steps.request.output.requestId }}
    text:
      - title: Approval
        content: ${{ steps.request.output.approval }}
