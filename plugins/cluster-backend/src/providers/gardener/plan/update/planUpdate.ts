import { applyPatch, patchFor } from '@slipway/plugin-cluster-common';
import { compact } from 'lodash';
import type { PlanInput, ProviderPlan } from '../../../provider';
import { writeYaml } from '../../../shared/yaml';
import { differencesIn } from '../../addresses';
import { environmentOf, poolFacts, settingFacts, sizeOf } from '../../describe';
import { toManifest } from '../../manifest';
import { findPlannedShoot } from '../../plannedShoot';
import type { Project } from '../../Project';
import { readShootSpec } from '../../shoot';
import { specOf } from '../../status/observe';
import { dryRunUpdate } from '../dryRun';
import { planOfMissing } from '../planOfMissing';
import { referencesIn } from '../references';
import { withoutRepeats } from '../serverFindings';
import { readSurroundings } from '../surroundings';
import { edit } from './edit';
import { reviewUpdate } from './reviewUpdate';
import { findSuccessors } from './sameSecret';
import { unmodelledIn } from './unmodelledIn';

/** After these, the dry run would only name their consequences. */
const mootingCodes = [
  'cluster-deleting',
  'version-skips-minor',
  'workerless-switch',
  'binding-needed',
];

export async function planUpdate(
  project: Project,
  input: PlanInput,
): Promise<ProviderPlan> {
  const { name, patch = {} } = input.intent;
  const found = await findPlannedShoot(project, input);
  if (!found) return planOfMissing(name);

  const { object, shoot } = found;
  const { secretBindingName } = shoot.spec;
  const [surroundings, successors] = await Promise.all([
    readSurroundings(project, readShootSpec(applyPatch(specOf(object), patch))),
    secretBindingName ? findSuccessors(project, secretBindingName) : undefined,
  ]);
  const { changed, changes, findings } = reviewUpdate(
    object,
    patch,
    { ...surroundings, successors },
    new Date(),
  );
  const differences = differencesIn(changes);
  const isMoot =
    changes.length === 0 ||
    findings.some(({ code }) => mootingCodes.includes(code));
  const answers = isMoot
    ? []
    : await dryRunUpdate(project, name, stored => edit(stored, differences));

  const spec = readShootSpec(changed);
  const { profile } = surroundings;
  const version = spec.kubernetes?.version;
  const manifest = toManifest(changed, { name, namespace: project.namespace });
  return {
    pinned: { patch: patchFor(differences) },
    externalId: shoot.metadata.uid,
    findings: [...findings, ...withoutRepeats(answers, findings)],
    facts: compact([
      version && { label: 'Kubernetes', value: version },
      ...poolFacts(spec, profile),
      ...settingFacts(spec),
    ]),
    changes,
    unmodelled: unmodelledIn(changed, differences),
    files: [{ path: 'shoot.yaml', content: writeYaml(manifest) }],
    spec: changed,
    references: referencesIn(changed, specOf(object)),
    size: sizeOf(spec, profile),
    environment: environmentOf(spec),
  };
}
