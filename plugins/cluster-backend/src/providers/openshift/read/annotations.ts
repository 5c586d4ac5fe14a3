/** Where a file carries the parts of a spec that are not the installer's, by their paths in the spec. */
export const annotations = {
  release: 'slipway.io/release',
  sourceRanges: {
    api: 'slipway.io/api-source-ranges',
    ingress: 'slipway.io/ingress-source-ranges',
    ssh: 'slipway.io/ssh-source-ranges',
  },
};
