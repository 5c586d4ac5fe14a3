import type { JSX } from 'react';
import { Route, Routes } from 'react-router-dom';
import { LiveData } from '../api/LiveData';
import { requestRouteRef } from '../routes';
import { RequestPage } from './RequestPage';
import { RequestsPage } from './RequestsPage';

export function RequestsRouter(): JSX.Element {
  return (
    <LiveData>
      <Routes>
        <Route path={requestRouteRef.path} element={<RequestPage />} />
        <Route path="*" element={<RequestsPage />} />
      </Routes>
    </LiveData>
  );
}
