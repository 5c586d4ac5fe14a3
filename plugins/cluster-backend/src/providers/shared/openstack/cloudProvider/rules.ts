import type { Finding } from '@slipway/plugin-cluster-common';
import type {
  CloudOptions,
  CloudProviderKind,
} from '@slipway/plugin-cluster-common/internal';
import { error, warning } from '../../findings';
import { secondsOf } from './values';

export interface RuleInput {
  /** The well-formed options. */
  options: CloudOptions;
  kind: CloudProviderKind;
  /** Whether the user gave the option, well formed or not. */
  isGiven: (group: string, key: string) => boolean;
  pathOf: (group: string, key: string) => string;
}

/** With the external controller's defaults. The built-in provider has none. */
const monitorSettings = {
  'monitor-delay': '5s',
  'monitor-timeout': '3s',
  'monitor-max-retries': 1,
};

/** The rules that span several options. */
export function checkRules(input: RuleInput): Finding[] {
  return [checkMonitor, checkMonitorTimes, checkOvn, checkTls].flatMap(rule =>
    rule(input),
  );
}

function checkMonitor({
  options,
  kind,
  isGiven,
  pathOf,
}: RuleInput): Finding[] {
  if (kind !== 'in-tree' || !options.load_balancer?.['create-monitor']) {
    return [];
  }
  return Object.entries(monitorSettings)
    .filter(([key]) => !isGiven('load_balancer', key))
    .map(([key, usual]) =>
      error(
        'monitor-incomplete',
        pathOf('load_balancer', key),
        `With create-monitor, the built-in provider does not start without ${key}. Set it, for example to ${usual}.`,
      ),
    );
}

function checkMonitorTimes({
  options,
  kind,
  isGiven,
  pathOf,
}: RuleInput): Finding[] {
  const set = options.load_balancer;
  if (!set?.['create-monitor']) return [];
  const [delay, timeout] = (['monitor-delay', 'monitor-timeout'] as const).map(
    key =>
      kind === 'in-tree' || isGiven('load_balancer', key)
        ? set[key]
        : monitorSettings[key],
  );
  if ((secondsOf(timeout) ?? 0) < (secondsOf(delay) ?? Infinity)) return [];
  return [
    warning(
      'monitor-timeout-too-long',
      pathOf('load_balancer', 'monitor-timeout'),
      `The timeout (${timeout}) is not below the delay (${delay}), so the cloud may refuse the monitor. Shorten it, or lengthen monitor-delay.`,
    ),
  ];
}

function checkOvn({ options, isGiven, pathOf }: RuleInput): Finding[] {
  const set = options.load_balancer;
  const method = isGiven('load_balancer', 'lb-method')
    ? set?.['lb-method']
    : 'ROUND_ROBIN';
  if (set?.['lb-provider'] !== 'ovn') return [];
  if (method === undefined || method === 'SOURCE_IP_PORT') return [];
  return [
    error(
      'lb-method-unsupported',
      pathOf('load_balancer', 'lb-method'),
      `The ovn provider does not have ${method}. Set lb-method to SOURCE_IP_PORT.`,
    ),
  ];
}

function checkTls({ options, kind, pathOf }: RuleInput): Finding[] {
  if (kind !== 'external' || !options.global?.['tls-insecure']) return [];
  return [
    warning(
      'tls-insecure',
      pathOf('global', 'tls-insecure'),
      "The cluster will send its credentials without checking the cloud's certificate. Set ca-file instead.",
    ),
  ];
}
