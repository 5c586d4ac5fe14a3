import { openShiftProvider } from '.';
import { describeConformance } from '../shared/__testUtils__/conformance';
import { scaledTo, specOf, startSite } from './__testUtils__/startSite';

jest.mock('../../connectors/retry', () =>
  jest.requireActual('./__testUtils__/quickRetries').quickRetries(),
);
jest.setTimeout(120_000);

describeConformance(
  'OpenShift',
  openShiftProvider,
  async () => {
    const { gcp, config, stop } = await startSite();
    return {
      config,
      secrets: ['PRIVATE KEY', 'X-Goog-Signature', '"auths', 'client-key-data'],
      spec: specOf(),
      references: [],
      patch: scaledTo(3),
      isOutput: line => /^(Running )?openshift-install\b/.test(line),
      snapshot: async () => [gcp.snapshot()],
      setDown: down => gcp.setFaults({ down }),
      stop,
    };
  },
  ['operate'],
);
