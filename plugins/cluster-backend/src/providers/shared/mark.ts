/** Slipway's mark: the annotation that holds the cluster's id. */
export const markAnnotation = 'slipway.io/cluster-id';
