import type { JSX } from 'react';
import { Route, Routes } from 'react-router-dom';
import { LiveData } from '../api/LiveData';
import { campaignRouteRef, newCampaignRouteRef } from '../routes';
import { CampaignsPage } from './CampaignsPage';
import { CampaignPage } from './detail/CampaignPage';
import { NewCampaignPage } from './new/NewCampaignPage';

export function CampaignsRouter(): JSX.Element {
  return (
    <LiveData>
      <Routes>
        <Route path={newCampaignRouteRef.path} element={<NewCampaignPage />} />
        <Route path={campaignRouteRef.path} element={<CampaignPage />} />
        <Route path="*" element={<CampaignsPage />} />
      </Routes>
    </LiveData>
  );
}
