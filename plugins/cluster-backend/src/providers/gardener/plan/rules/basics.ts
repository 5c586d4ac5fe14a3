import { error, info } from '../../../shared/findings';
import { maxCombinedNameLength } from '../../Project';
import {
  checkChoice,
  type Findings,
  required,
  type RuleContext,
} from './context';

const purposes = ['evaluation', 'testing', 'development', 'production'];

export function* checkName({ name, projectName }: RuleContext): Findings {
  if (name.includes('--')) {
    yield error(
      'name-invalid',
      'name',
      `Gardener allows no two hyphens in a row. Use ${name.replace(/-+/g, '-')}.`,
    );
  }
  const longest = maxCombinedNameLength - (projectName?.length ?? 0);
  if (projectName && name.length > longest) {
    const shortened = name.slice(0, longest).replace(/-+$/, '');
    yield error(
      'name-too-long',
      'name',
      `In project ${projectName} a name has at most ${longest} characters, and this has ${name.length}. Shorten it, for instance to ${shortened}.`,
    );
  }
}

export function* checkBasics({
  spec,
  namespace,
  profile,
}: RuleContext): Findings {
  // Where the profile is known, its rules name the values too.
  if (!profile && !spec.region) {
    yield required('spec.region', "Name one of the cloud profile's regions.");
  }
  if (!profile && !spec.provider?.type) {
    yield required(
      'spec.provider.type',
      'Name the infrastructure, such as openstack.',
    );
  }

  if (spec.purpose !== undefined) {
    yield* checkChoice(
      { path: 'spec.purpose', noun: 'purpose', code: 'purpose-unknown' },
      spec.purpose,
      namespace === 'garden' ? [...purposes, 'infrastructure'] : purposes,
    );
  }
  if (spec.purpose === 'testing') {
    yield info(
      'purpose-testing',
      'spec.purpose',
      'A cluster for testing gets no monitoring or logging.',
    );
  }

  const availability = spec.controlPlane?.highAvailability;
  const path = 'spec.controlPlane.highAvailability.failureTolerance.type';
  if (availability) {
    yield* checkChoice(
      { path, noun: 'failure tolerance', code: 'failure-tolerance-unknown' },
      availability.failureTolerance?.type,
      ['node', 'zone'],
    );
  }
  if (availability?.failureTolerance?.type === 'zone') {
    yield info(
      'failure-tolerance-zone',
      path,
      'This needs a seed with three zones. If Gardener has none, the cluster waits and never starts.',
    );
  }
}
