import type { Problem } from '@slipway/plugin-cluster-common';
import { uniqBy } from 'lodash';
import type { LiveShoot } from './liveShoot';

type Remedy = Pick<Problem, 'advice' | 'whoseMove' | 'retried'>;

// The project's cloud account is the platform team's; the spec and what runs in the cluster are the owner's.
const remedies = new Map<string, Remedy>(
  Object.entries({
    ERR_INFRA_UNAUTHENTICATED: {
      advice:
        "The cloud does not accept the project's credentials. The platform team must renew them in Gardener, then retry.",
      whoseMove: 'platform',
      retried: false,
    },
    ERR_INFRA_UNAUTHORIZED: {
      advice:
        "The project's cloud credentials lack a right. The platform team must grant it in the cloud account, then retry.",
      whoseMove: 'platform',
      retried: false,
    },
    ERR_INFRA_QUOTA_EXCEEDED: {
      advice:
        "The cloud account's quota is used up. The platform team must free some or have it raised, then retry.",
      whoseMove: 'platform',
      retried: false,
    },
    ERR_INFRA_DEPENDENCIES: {
      advice:
        'Something in the cloud account that Gardener did not make is missing or in the way. The owner must put that right, then retry.',
      whoseMove: 'owner',
      retried: false,
    },
    ERR_CONFIGURATION_PROBLEM: {
      advice:
        "The cloud refuses a setting of this cluster. The owner must correct the cluster's spec.",
      whoseMove: 'owner',
      retried: false,
    },
    ERR_RETRYABLE_CONFIGURATION_PROBLEM: {
      advice:
        "A setting of this cluster does not work at present. The owner should check the cluster's spec against the cause.",
      whoseMove: 'owner',
      retried: true,
    },
    ERR_INFRA_RESOURCES_DEPLETED: {
      advice:
        'The cloud has run out of these machines in the zone. The owner can wait, or choose another machine type or zone.',
      whoseMove: 'owner',
      retried: true,
    },
    ERR_CLEANUP_CLUSTER_RESOURCES: {
      advice:
        'Objects in the cluster block its clean-up. The owner must delete them or take off their finalizers.',
      whoseMove: 'owner',
      retried: true,
    },
    ERR_PROBLEMATIC_WEBHOOK: {
      advice:
        'An admission webhook in the cluster gets in the way of system components. The owner must narrow its rules or let it fail open.',
      whoseMove: 'owner',
      retried: true,
    },
    ERR_INFRA_RATE_LIMITS_EXCEEDED: {
      advice:
        "The cloud is limiting Gardener's calls. That usually passes; there is nothing to change.",
      whoseMove: 'cloud',
      retried: true,
    },
    ERR_RETRYABLE_INFRA_DEPENDENCIES: {
      advice:
        'Something that the cluster needs in the cloud is not ready. That usually passes; there is nothing to change.',
      whoseMove: 'cloud',
      retried: true,
    },
  } satisfies Record<string, Remedy>),
);

const unclassified = 'ERR_UNCLASSIFIED';

const otherRemedy: Remedy = {
  advice:
    "Gardener does not say what to change. If it lasts, the platform team should take the cause to Gardener's operators.",
  whoseMove: 'platform',
  retried: true,
};

export function problemsOf({ status }: LiveShoot): Problem[] {
  const { lastErrors, lastOperation, conditions } = status;
  const state = lastOperation?.state;
  const errors =
    lastErrors.length === 0 && (state === 'Error' || state === 'Failed')
      ? [{ description: lastOperation?.description, codes: [] }]
      : lastErrors;

  const toProblem = (code: string, cause = ''): Problem => {
    const remedy = remedies.get(code) ?? otherRemedy;
    return {
      code,
      cause,
      ...remedy,
      retried: remedy.retried && state !== 'Failed',
    };
  };
  const problems = [
    ...errors.flatMap(({ description, codes }) =>
      (codes.length > 0 ? codes : [unclassified]).map(code =>
        toProblem(code, description),
      ),
    ),
    ...conditions
      .filter(condition => condition.status !== 'True')
      .flatMap(({ message, codes }) =>
        codes.map(code => toProblem(code, message)),
      ),
  ];
  return uniqBy(problems, ({ code, cause }) => `${code} ${cause}`);
}
