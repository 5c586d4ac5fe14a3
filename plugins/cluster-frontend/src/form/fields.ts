import { createFormField } from '@backstage/plugin-scaffolder-react/alpha';
import { EndDateField } from './EndDateField';
import { EnvironmentField } from './EnvironmentField';
import { FormPage } from './FormPage';
import { ShootField } from './gardener/ShootField';
import { NameField } from './NameField';
import { OpenShiftField } from './openshift/OpenShiftField';
import { FolderField } from './openstack/FolderField';
import { OpenStackField } from './openstack/OpenStackField';
import { OwnerField } from './OwnerField';
import { PlanField, validatePlan } from './PlanField';
import { PuppetField } from './puppet/PuppetField';
import { ReasonField } from './ReasonField';
import { TargetField } from './TargetField';

export const page = createFormField({
  name: 'ClusterFormPage',
  component: FormPage,
});
export const target = createFormField({
  name: 'ClusterTarget',
  component: TargetField,
});
export const name = createFormField({
  name: 'ClusterName',
  component: NameField,
});
export const owner = createFormField({
  name: 'ClusterOwner',
  component: OwnerField,
});
export const environment = createFormField({
  name: 'ClusterEnvironment',
  component: EnvironmentField,
});
export const endDate = createFormField({
  name: 'ClusterEndDate',
  component: EndDateField,
});
export const plan = createFormField({
  name: 'ClusterPlan',
  component: PlanField,
  validation: validatePlan,
});
export const reason = createFormField({
  name: 'ClusterReason',
  component: ReasonField,
});
export const gardenerShoot = createFormField({
  name: 'GardenerShoot',
  component: ShootField,
});
export const openStackCluster = createFormField({
  name: 'OpenStackCluster',
  component: OpenStackField,
});
export const mirantisFolder = createFormField({
  name: 'MirantisFolder',
  component: FolderField,
});
export const puppetCluster = createFormField({
  name: 'PuppetCluster',
  component: PuppetField,
});
export const openShiftCluster = createFormField({
  name: 'OpenShiftCluster',
  component: OpenShiftField,
});
