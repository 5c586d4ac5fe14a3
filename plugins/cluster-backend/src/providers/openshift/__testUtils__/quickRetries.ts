/** For `jest.mock` of the connectors' `retry`: as many tries, with no time between them. */
export function quickRetries() {
  const retry = jest.requireActual('../../../connectors/retry');
  return {
    ...retry,
    retryPassingFaults: (work: unknown, options: object) =>
      retry.retryPassingFaults(work, { ...options, firstMs: 0 }),
  };
}
