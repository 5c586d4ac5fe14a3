/**
 * What the programs in `bin` run. Only the programs are promised, and not this module.
 *
 * @packageDocumentation
 */

export { verifyAudit } from './audit/verifier/command';
export { recoverSecrets } from './secrets/recovery/command';
