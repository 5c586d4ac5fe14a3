# The demo portal. `npm start` sets the variables, and `npm start -- --config FILE`
# lays a file of yours over this one.
app:
  baseUrl: http://localhost:${PORT:-7007}
  # Only needed where an old bundle must outlive a deployment.
  disableStaticFallbackCache: true

backend:
  baseUrl: http://localhost:${PORT:-7007}
  listen:
    host: 127.0.0.1
    port: ${PORT:-7007}
  csp:
    upgrade-insecure-requests: false
  database:
    client: better-sqlite3
    connection:
      directory: ${SLIPWAY_DATA:-.data}/database

auth:
  providers:
    demo:
      users: [developer, other-developer, platform-1, platform-2, auditor]

# The policy is in packages/backend/src/demo/permissionPolicy.ts. Slipway's
# approval gate does not depend on it.
permission:
  enabled: true

catalog:
  # Nobody can make the portal fetch a URL by registering it.
  readonly: true
  locations:
    - type: file
      target: ${SLIPWAY_ROOT:-.}/packages/backend/demo-org.yaml
      rules:
        - allow: [User, Group, Component]

cluster:
  approvers: [group:default/platform]
  # `npm start` makes these. Keep real ones in a secret store, away from the database.
  keys:
    encryption:
      - $file: ${SLIPWAY_DATA}/encryption.key
    signing:
      - $file: ${SLIPWAY_DATA}/signing.pem
