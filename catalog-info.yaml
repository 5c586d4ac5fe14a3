apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: slipway
  description: Self-service Kubernetes clusters for Backstage
  annotations:
    backstage.io/techdocs-ref: dir:.
spec:
  type: library
  lifecycle: experimental
  owner: platform
