app:
  title: Slipway
  extensions:
    - app/routes:
        config:
          redirects:
            - from: /
              to: /clusters
    - page:catalog:
        config:
          pagination: true
    - catalog-filter:catalog/kind:
        config:
          initialFilter: resource
    - catalog-filter:catalog/list:
        config:
          initialFilter: all
    # Only the backend launches run templates.
    - sub-page:scaffolder/templates:
        config:
          templateFilter:
            $not:
              spec.type: cluster-run
    - sub-page:scaffolder/editor: false
    - sub-page:scaffolder/templating-extensions: false
    - sub-page:user-settings/auth-providers: false
    - sub-page:user-settings/feature-flags: false
    # The demo's entities have no source to view, and its catalog is read-only.
    - entity-icon-link:catalog/view-source: false
    - entity-context-menu-item:catalog/unregister-entity: false

organization:
  name: Slipway
