import { type GcpOptions, type GcpStandIn, startGcp } from '@slipway/sandbox';

/** The stand-in for Google Cloud, holding each request to Google's discovery documents. After a departure, its `stop` throws. */
export async function startCheckedGcp(
  options: GcpOptions = {},
): Promise<GcpStandIn> {
  const discoveryDir = process.env.SLIPWAY_TEST_GOOGLE_DISCOVERY;
  if (!discoveryDir) {
    throw new Error(
      "Google's discovery documents are not installed. Use `npm run test:system -- servers`.",
    );
  }
  return startGcp({ ...options, discoveryDir });
}
