import '@backstage/cli/asset-types';
import { createApp } from '@backstage/frontend-defaults';
import { createFrontendModule } from '@backstage/frontend-plugin-api';
import {
  NavContentBlueprint,
  SignInPageBlueprint,
} from '@backstage/plugin-app-react';
import catalogPlugin from '@backstage/plugin-catalog/alpha';
import notificationsPlugin from '@backstage/plugin-notifications/alpha';
import orgPlugin from '@backstage/plugin-org/alpha';
import scaffolderPlugin from '@backstage/plugin-scaffolder/alpha';
import signalsPlugin from '@backstage/plugin-signals/alpha';
import userSettingsPlugin from '@backstage/plugin-user-settings/alpha';
import '@backstage/ui/css/styles.css';
import clusterPlugin from '@slipway/plugin-cluster';
import { createRoot } from 'react-dom/client';
import { DemoSignInPage } from './DemoSignInPage';
import { PortalSidebar } from './PortalSidebar';
import './theme.css';

const portalModule = createFrontendModule({
  pluginId: 'app',
  extensions: [
    NavContentBlueprint.make({ params: { component: PortalSidebar } }),
    SignInPageBlueprint.make({
      params: { loader: async () => DemoSignInPage },
    }),
  ],
});

const app = createApp({
  features: [
    catalogPlugin,
    clusterPlugin,
    notificationsPlugin,
    orgPlugin,
    scaffolderPlugin,
    signalsPlugin,
    userSettingsPlugin,
    portalModule,
  ],
});

createRoot(document.getElementById('root')!).render(app.createRoot());
