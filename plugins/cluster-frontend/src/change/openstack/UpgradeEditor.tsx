import type { JSX } from 'react';
import type { OpenStackEditorProps } from '../../form/openstack/editors/props';
import { textAt, withValues } from '../../form/spec/paths';
import { nextVersions } from '../nextVersions';
import type { SpecEditorProps } from '../types';
import { UpgradeInput } from '../UpgradeInput';

const endOfBuiltIn =
  'Only a later patch. Kubernetes 1.26 has no built-in OpenStack provider, so this cluster would lose its Cinder volumes. Order a new cluster and move the workloads.';

/** Offers only versions that keep the cluster's kind of cloud provider. */
export function UpgradeEditor(
  props: OpenStackEditorProps & SpecEditorProps & { path: string },
): JSX.Element {
  const { path, opened, offer, distribution } = props;
  const keepsProvider = (version: string): boolean =>
    distribution.cloudProviderKind(withValues(opened, { [path]: version })) ===
    distribution.cloudProviderKind(opened);
  const next =
    offer && nextVersions(textAt(opened, path) ?? '', offer.versions);
  return (
    <UpgradeInput
      {...props}
      offered={next?.filter(keepsProvider)}
      limit={next && !next.every(keepsProvider) ? endOfBuiltIn : undefined}
    />
  );
}
