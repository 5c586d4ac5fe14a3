# The roles of the demo portal, and a service on one of the sandbox's clusters.
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-a
spec:
  type: team
  profile:
    displayName: Team A
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: team-b
spec:
  type: team
  profile:
    displayName: Team B
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: platform
spec:
  type: team
  profile:
    displayName: Platform
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: Group
metadata:
  name: auditors
spec:
  type: team
  profile:
    displayName: Auditors
  children: []
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: developer
spec:
  memberOf: [team-a]
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: other-developer
spec:
  memberOf: [team-b]
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: platform-1
spec:
  memberOf: [platform]
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: platform-2
spec:
  memberOf: [platform]
---
apiVersion: backstage.io/v1alpha1
kind: User
metadata:
  name: auditor
spec:
  memberOf: [auditors]
---
apiVersion: backstage.io/v1alpha1
kind: Component
metadata:
  name: shop
  description: An example service, which the plan to delete its cluster lists.
spec:
  type: service
  lifecycle: experimental
  owner: team-a
  dependsOn: [resource:sandbox-gardener/shop-staging]
