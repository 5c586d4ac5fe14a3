import type { HttpAuthService } from '@backstage/backend-plugin-api';
import { CustomErrorBase } from '@backstage/errors';
import type { RequestHandler } from 'express';
import { rateLimit } from 'express-rate-limit';

class TooManyRequestsError extends CustomErrorBase {
  name = 'TooManyRequestsError';
  readonly statusCode = 429;
}

/**
 * Counts one plan against the caller, on this replica. Not against an address:
 * a whole office shares one, and so do all calls from the scaffolder.
 */
export function planLimiter({
  httpAuth,
  maxPlansPerMinute,
}: {
  httpAuth: HttpAuthService;
  maxPlansPerMinute: number;
}): RequestHandler {
  return rateLimit({
    windowMs: 60_000,
    limit: maxPlansPerMinute,
    standardHeaders: true,
    legacyHeaders: false,
    async keyGenerator(req) {
      const { principal } = await httpAuth.credentials(req, {
        allow: ['user', 'service'],
      });
      return principal.type === 'user'
        ? principal.userEntityRef.toLowerCase()
        : principal.subject;
    },
    handler(_req, res, next) {
      next(
        new TooManyRequestsError(
          `You have reached the limit of ${maxPlansPerMinute} plans a minute. Try again in ${res.get('Retry-After')} s. To change many clusters, use a campaign.`,
        ),
      );
    },
  });
}
