# The stand-in gardens that `npm start` runs. They make no real clusters.
cluster:
  targets:
    sandbox-gardener:
      provider: gardener
      title: Gardener 1.107
      sandbox: true
      kubeconfig: ${SLIPWAY_DATA}/sandbox-gardener.kubeconfig
    sandbox-gardener-next:
      provider: gardener
      title: Gardener 1.149
      sandbox: true
      kubeconfig: ${SLIPWAY_DATA}/sandbox-gardener-next.kubeconfig
