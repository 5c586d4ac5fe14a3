# Slipway launches this once a create has succeeded, if cluster.templates.onSuccess names it.
apiVersion: scaffolder.backstage.io/v1beta3
kind: Template
metadata:
  name: record-cluster
  title: Record a new cluster
spec:
  # The filter that hides the run templates hides this one too.
  type: cluster-run
  parameters:
    required: [target, name, owner]
    properties:
      target: { type: string }
      name: { type: string }
      owner: { type: string }
  steps:
    - id: export
      name: Export the cluster
      action: cluster:export
      input:
        target: ${{ parameters.target }}
        name: ${{ parameters.name }}
        targetPath: clusters/${{ parameters.name }}
    # Put your own steps here, such as a pull request with those files.
    - id: report
      name: Say what there is to publish
      action: debug:log
      input:
        message: ${{ parameters.owner }} has ${{ steps.export.output.files | join(', ') }}
