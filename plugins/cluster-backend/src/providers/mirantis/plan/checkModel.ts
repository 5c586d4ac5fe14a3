import { InputError } from '@backstage/errors';
import type { Finding } from '@slipway/plugin-cluster-common';
import type { MirantisSpec } from '@slipway/plugin-cluster-common/internal';
import { error } from '../../shared/findings';
import { setParams } from '../model/edit';
import { type Folder, orFault } from '../model/Folder';
import type { Settings } from '../settings';

/** All that would keep the ten keys from being written, or from taking effect. Writes nothing. */
export async function checkModel(
  folder: Folder,
  settings: Settings,
  param: MirantisSpec['_param'],
): Promise<Finding[]> {
  const findings = [...settings.findings, ...folder.overrides()];
  if (settings.findings.some(({ severity }) => severity === 'error')) {
    return findings;
  }
  const password = await orFault(() => settings.password.fresh());
  if (password instanceof InputError) {
    return [...findings, error('gpg-key-unusable', '', password.message)];
  }
  const edited = await orFault(() =>
    setParams(folder.init, settings.valuesFor(param, password)),
  );
  return edited instanceof InputError
    ? [...findings, error('model-uneditable', '', edited.message)]
    : findings;
}
