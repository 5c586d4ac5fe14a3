import { remember } from '../shared/remember';
import type { Profile } from './profile/schema';
import { type Binding, Project } from './Project';

/** A project for many plans at one time, which reads what they have in common once. */
export class BatchProject extends Project {
  override name = remember(() => super.name());

  override profile = remember((kind: Profile['kind'], name: string) =>
    super.profile(kind, name),
  );

  override profiles = remember((kind: Profile['kind']) => super.profiles(kind));

  override bindingObjects = remember((kind: Binding['kind']) =>
    super.bindingObjects(kind),
  );

  override secretBinding = remember((name: string) =>
    super.secretBinding(name),
  );
}
