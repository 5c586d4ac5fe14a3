import { isEmpty, xor } from 'lodash';
import {
  duplicate,
  invalidValue,
  notAllowed,
  oneOf,
  required,
  tooLong,
  type FieldError,
} from '../../kubernetes/fieldErrors';
import { checkDnsLabel, checkLabels } from '../../kubernetes/metadataRules';
import type { Worker } from '../types';

function checkRollout(path: string, worker: Worker): FieldError[] {
  const errors: FieldError[] = [];
  const amount = (value: unknown): number => parseInt(String(value), 10);
  for (const field of ['maxSurge', 'maxUnavailable'] as const) {
    const value = worker[field];
    if (typeof value === 'string' && !/^\d+%$/.test(value))
      errors.push(
        invalidValue(
          `${path}.${field}`,
          value,
          "must be an integer or percentage (e.g '5%')",
        ),
      );
    else if (amount(value) < 0)
      errors.push(
        invalidValue(
          `${path}.${field}`,
          value,
          'must be greater than or equal to 0',
        ),
      );
  }
  const { maxSurge, maxUnavailable } = worker;
  if (typeof maxUnavailable === 'string' && amount(maxUnavailable) > 100)
    errors.push(
      invalidValue(
        `${path}.maxUnavailable`,
        maxUnavailable,
        'must not be greater than 100%',
      ),
    );
  if (amount(maxSurge) === 0 && amount(maxUnavailable) === 0)
    errors.push(
      invalidValue(
        `${path}.maxUnavailable`,
        maxUnavailable,
        'may not be 0 when `maxSurge` is 0',
      ),
    );
  return errors;
}

function checkWorker(path: string, worker: Worker): FieldError[] {
  const { name, minimum, maximum, machine, volume } = worker;
  const errors = [
    ...checkDnsLabel(`${path}.name`, name),
    ...checkLabels(`${path}.labels`, worker.labels),
    ...checkRollout(path, worker),
    ...oneOf(`${path}.machine.architecture`, machine.architecture, [
      'amd64',
      'arm64',
    ]),
    ...oneOf(`${path}.cri.name`, worker.cri?.name, ['containerd']),
    ...(worker.taints ?? []).flatMap(({ effect = '' }, index) =>
      oneOf(`${path}.taints[${index}].effect`, effect, [
        'NoSchedule',
        'PreferNoSchedule',
        'NoExecute',
      ]),
    ),
  ];
  if (name.length > 15) errors.push(tooLong(`${path}.name`, 15));
  if (!machine.type)
    errors.push(
      required(`${path}.machine.type`, 'must specify a machine type'),
    );
  if (minimum < 0)
    errors.push(
      invalidValue(
        `${path}.minimum`,
        minimum,
        'minimum value must not be negative',
      ),
    );
  if (maximum < minimum)
    errors.push(
      notAllowed(
        `${path}.maximum`,
        'maximum value must not be less than minimum value',
      ),
    );
  if (volume && !/^\d+Gi$/.test(volume.size ?? ''))
    errors.push(
      invalidValue(
        `${path}.volume.size`,
        volume.size ?? '',
        'volume size must match the regex ^(\\d)+Gi$',
      ),
    );
  return errors;
}

export function checkWorkers(workers: Worker[]): FieldError[] {
  const hosts = workers.filter(
    ({ systemComponents }) => systemComponents?.allow,
  );
  const roomy = hosts.filter(
    ({ maximum, zones = [] }) => maximum >= zones.length,
  );
  const errors = workers.flatMap((worker, index) => {
    const path = `spec.provider.workers[${index}]`;
    const found = checkWorker(path, worker);
    if (workers.findIndex(({ name }) => name === worker.name) < index)
      found.push(duplicate(`${path}.name`, worker.name));
    if (
      hosts.includes(worker) &&
      !roomy.some(({ zones }) => isEmpty(xor(zones, worker.zones)))
    ) {
      found.push(
        notAllowed(
          `${path}.maximum`,
          'maximum node count should be greater than or equal to the number of zones specified for this pool',
        ),
      );
    }
    return found;
  });
  if (!hosts.some(({ maximum }) => maximum > 0)) {
    errors.push(
      notAllowed(
        'spec.provider.workers',
        'at least one active (workers[i].maximum > 0) worker pool with systemComponents.allow=true needed',
      ),
    );
  }
  return errors;
}
