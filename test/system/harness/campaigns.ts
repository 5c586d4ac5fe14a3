import type { Campaign, CampaignState } from '@slipway/plugin-cluster-common';
import { eventually, Hopeless } from './eventually';
import type { Session } from './session';

const moving: CampaignState[] = ['planning', 'running'];

/** Gives up as soon as the campaign comes to rest in another state. */
export function whenCampaignIs(
  { cluster }: Session,
  id: string,
  wanted: CampaignState,
  patienceMs?: number,
): Promise<Campaign> {
  return eventually(
    async () => {
      const campaign = await cluster.getCampaign(id);
      const { state, message = '', counts } = campaign;
      if (state !== wanted) {
        const Failure = moving.includes(state) ? Error : Hopeless;
        throw new Failure(
          `The campaign is ${state}, with ${JSON.stringify(counts)}. ${message}`,
        );
      }
      return campaign;
    },
    patienceMs,
    500,
  );
}
