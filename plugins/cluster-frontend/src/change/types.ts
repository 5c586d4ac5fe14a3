import type { JsonObject } from '@backstage/types';
import type { RemixiconComponentType } from '@remixicon/react';
import type {
  Cluster,
  Difference,
  Intent,
} from '@slipway/plugin-cluster-common';
import type { ComponentType } from 'react';
import type { EditorProps } from '../form/spec/editor';
import type { YamlDraft } from '../form/spec/useYamlDraft';

/** What is asked of the cluster whose page this is. */
export type ClusterIntent = Omit<Intent, 'target' | 'name'>;

/** As much of a cluster as a request needs. One that is yet to be adopted may have no owner. */
export type RequestSubject = Pick<
  Cluster,
  'target' | 'name' | 'openRequestId'
> &
  Partial<Pick<Cluster, 'owner'>>;

export interface DialogProps {
  cluster: Cluster;
  /** A request that did not go through, whose answers the form starts with. */
  earlier?: { intent: ClusterIntent; reason?: string };
  onClose(): void;
}

export type DialogComponent = ComponentType<DialogProps>;

export interface MenuEntry {
  label: string;
  icon: RemixiconComponentType;
}

export interface SpecEditorProps extends EditorProps {
  target: string;
  /** The spec as it was when the form opened. */
  opened: JsonObject;
}

/** A form for one part of a provider's spec. */
export interface SpecForm extends MenuEntry {
  /** The cluster's name follows it: "Scale". */
  title: string;
  /** Matches the paths that its inputs change. */
  fields: RegExp;
  /** Tells apart forms that change the same paths. */
  makes?(edit: Difference): boolean;
  Editor: ComponentType<SpecEditorProps>;
}

/** Something more that adopting can do, once the plan has a certain finding. */
export interface AdoptionOffer {
  findingCode: string;
  action: string;
  label: string;
}

export interface AdoptionEditorProps extends EditorProps {
  target: string;
  draft: YamlDraft;
}

/** The form that adopts a cluster which its target cannot discover. */
export interface FileAdoption {
  label: string;
  title: string;
  description: string;
  targetHint: string;
  /** Asks for the spec, where the provider's state file holds none. */
  Editor?: ComponentType<AdoptionEditorProps>;
}

/** What a provider adds to the forms that every cluster has. */
export interface ProviderForms {
  specForms: SpecForm[];
  /** Whether an update that asks for nothing puts the cluster right. */
  repairs?: boolean;
  /** A patch that changes no setting, and whose plan writes the target's present credentials. */
  credentialsPatch?: JsonObject;
  adoptionOffer?: AdoptionOffer;
  fileAdoption?: FileAdoption;
}
