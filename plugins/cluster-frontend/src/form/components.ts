// One chunk for all fields, each under the name that templates give in `ui:field`.
export { EndDateField as ClusterEndDate } from './EndDateField';
export { EnvironmentField as ClusterEnvironment } from './EnvironmentField';
export { FormPage as ClusterFormPage } from './FormPage';
export { ShootField as GardenerShoot } from './gardener/ShootField';
export { NameField as ClusterName } from './NameField';
export { OpenShiftField as OpenShiftCluster } from './openshift/OpenShiftField';
export { FolderField as MirantisFolder } from './openstack/FolderField';
export { OpenStackField as OpenStackCluster } from './openstack/OpenStackField';
export { OwnerField as ClusterOwner } from './OwnerField';
export { PlanField as ClusterPlan } from './PlanField';
export { PuppetField as PuppetCluster } from './puppet/PuppetField';
export { ReasonField as ClusterReason } from './ReasonField';
export { TargetField as ClusterTarget } from './TargetField';
