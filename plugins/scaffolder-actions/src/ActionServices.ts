import type {
  AuthService,
  DiscoveryService,
} from '@backstage/backend-plugin-api';

export interface ActionServices {
  auth: AuthService;
  discovery: DiscoveryService;
}
