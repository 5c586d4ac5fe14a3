import type { Finding } from '@slipway/plugin-cluster-common';
import { checkBasics, checkName } from './basics';
import { checkBindings } from './bindings';
import type { RuleContext } from './context';
import { checkHibernation } from './hibernation';
import { checkImages } from './images';
import { checkMachines } from './machines';
import { checkMaintenance } from './maintenance';
import { checkNetworking } from './networking';
import { checkOpenStack, checkOpenStackOffer } from './openstack';
import { checkPools } from './pools';
import { checkProfile, checkProfileReference } from './profile';
import { checkRetiredFields } from './retiredFields';
import { checkWorkerless } from './workerless';

/** What holds of any spec, new or changed. */
const fieldRules = [
  checkBasics,
  checkProfileReference,
  checkBindings,
  checkPools,
  checkWorkerless,
  checkNetworking,
  checkOpenStack,
  checkMaintenance,
  checkHibernation,
  checkRetiredFields,
];

/** Gardener holds a value against the profile only when that value is written. */
const profileRules = [
  checkProfile,
  checkMachines,
  checkImages,
  checkOpenStackOffer,
];

export function checkRules(context: RuleContext): Finding[] {
  const { profile } = context;
  return [
    ...checkName(context),
    ...fieldRules.flatMap(rule => [...rule(context)]),
    ...(profile
      ? profileRules.flatMap(rule => [...rule({ ...context, profile })])
      : []),
  ];
}
