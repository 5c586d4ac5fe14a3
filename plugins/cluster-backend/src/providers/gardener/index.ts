import { InputError } from '@backstage/errors';
import {
  gardenerDeclaration,
  gardenerSteps,
} from '@slipway/plugin-cluster-common/internal';
import { memoize } from 'lodash';
import { z } from 'zod';
import { KubernetesClient, loadKubeconfig } from '../../connectors/kubernetes';
import type {
  Connection,
  PlanInput,
  Provider,
  ProviderPlan,
} from '../provider';
import { issueKubeconfig } from './access';
import { judgeAdoption, mark, planAdopt } from './adopt';
import { amendShoot } from './amend';
import { authoritiesOf } from './authorities';
import { BatchProject } from './BatchProject';
import { checkTarget } from './check';
import {
  confirmDeletion,
  deleteShoot,
  judgeDeletion,
  planDelete,
} from './delete';
import { approvedSpec } from './drift/approvedSpec';
import { compare } from './drift/compare';
import { writeShoot } from './export';
import { footprintOf, nodeRangesOf } from './footprint';
import { labelsOf } from './labels';
import { optionsOf } from './options';
import { outlookOf } from './outlook';
import { planCreate } from './plan/planCreate';
import { planOperate } from './plan/planOperate';
import { planUpdate } from './plan/update/planUpdate';
import { Project } from './Project';
import { readShoots } from './read';
import { judge } from './status/judge';
import { observe } from './status/observe';
import { apply } from './steps/apply';
import { change } from './steps/change';
import { operate } from './steps/operate';
import { verify } from './steps/verify';

const configSchema = z.strictObject({
  kubeconfig: z.string().min(1),
  context: z.string().min(1).optional(),
  namespace: z
    .string()
    .regex(
      /^[a-z0-9]([a-z0-9-]*[a-z0-9])?$/,
      'Expected a namespace, such as garden-demo',
    )
    .optional(),
  dashboardUrl: z.url({ protocol: /^https?$/ }).optional(),
});

type Config = z.infer<typeof configSchema>;

export const gardenerProvider: Provider<Config> = {
  declaration: gardenerDeclaration,
  remedies: {
    credentials:
      "Download a new kubeconfig of the service account from the project's Members page in the Gardener Dashboard, and replace the target's file. That needs no restart.",
    rights:
      "On the project's Members page in the Gardener Dashboard, give the service account the role admin, or viewer for a read-only target.",
  },
  configSchema,
  read: readShoots,
  footprint: footprintOf,
  nodeRanges: nodeRangesOf,
  labels: labelsOf,
  connect,
};

function plan(project: Project, input: PlanInput): Promise<ProviderPlan> {
  switch (input.intent.operation) {
    case 'update':
      return planUpdate(project, input);
    case 'operate':
      return planOperate(project, input);
    case 'adopt':
      return planAdopt(project, input);
    case 'delete':
      return planDelete(project, input);
    default:
      return planCreate(project, input.intent);
  }
}

function connect(
  config: Config,
  { readOnly }: { readOnly: boolean },
): Connection {
  const kubeconfig = loadKubeconfig(config.kubeconfig, config.context);
  const { file, server, context, execCommand } = kubeconfig;
  if (execCommand?.includes('gardenlogin')) {
    throw new InputError(
      `The kubeconfig ${file} signs in to one cluster, through gardenlogin, and cannot manage a project. Download the kubeconfig of a service account from the project's Members page in the Gardener Dashboard.`,
    );
  }
  const namespace = config.namespace ?? kubeconfig.namespace;
  if (!namespace) {
    throw new InputError(
      `The kubeconfig ${file} names no namespace in its context "${context}". Set "namespace" to the project's, such as garden-demo.`,
    );
  }

  const project = new Project(
    new KubernetesClient(kubeconfig, { readOnly }),
    namespace,
  );
  const projectFor = memoize(
    (_batch: object) => new BatchProject(project.client, namespace),
  );
  projectFor.cache = new WeakMap();
  return {
    place: `${new URL(server).href}#${namespace}`,
    check: () => checkTarget(project, { server, readOnly }),
    credentialsLife: () => project.client.credentialsLife,
    authorities: () => authoritiesOf(project),
    options: () => optionsOf(project),
    plan: input => plan(input.batch ? projectFor(input.batch) : project, input),
    amend: amendShoot,
    steps: {
      [gardenerSteps.verify.id]: step => verify(project, step),
      [gardenerSteps.apply.id]: step => apply(project, step),
      [gardenerSteps.change.id]: step => change(project, step),
      [gardenerSteps.operate.id]: step => operate(project, step),
      [gardenerSteps.mark.id]: step => mark(project, step),
      [gardenerSteps.confirmDeletion.id]: step =>
        confirmDeletion(project, step),
      [gardenerSteps.delete.id]: step => deleteShoot(project, step),
    },
    observe: signal => observe(project, signal),
    judge: input => {
      switch (input.plan.intent.operation) {
        case 'adopt':
          return judgeAdoption(input);
        case 'delete':
          return judgeDeletion(input);
        default:
          return judge(input);
      }
    },
    approvedSpec,
    compare,
    outlook: observation => outlookOf(project, observation, config),
    write: cluster => writeShoot(project, cluster),
    kubeconfig: (cluster, request) =>
      issueKubeconfig(project, cluster, request),
  };
}
