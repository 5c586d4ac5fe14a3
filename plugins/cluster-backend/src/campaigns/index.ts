import { Router } from 'express';

export function assembleCampaigns(_deps: object): {
  routes: Router;
  sweep(): void;
} {
  return { routes: Router(), sweep() {} };
}
