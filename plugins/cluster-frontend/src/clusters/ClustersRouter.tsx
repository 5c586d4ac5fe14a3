import type { JSX } from 'react';
import { Route, Routes } from 'react-router-dom';
import { LiveData } from '../api/LiveData';
import { clusterRouteRef } from '../routes';
import { ClusterPage } from './ClusterPage';
import { ClustersPage } from './ClustersPage';

export function ClustersRouter(): JSX.Element {
  return (
    <LiveData>
      <Routes>
        <Route path={clusterRouteRef.path} element={<ClusterPage />} />
        <Route path="*" element={<ClustersPage />} />
      </Routes>
    </LiveData>
  );
}
