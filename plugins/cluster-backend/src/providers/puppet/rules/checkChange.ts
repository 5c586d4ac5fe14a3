import {
  type Change,
  differencesBetween,
  type Finding,
} from '@slipway/plugin-cluster-common';
import {
  certnameOf,
  type PuppetSpec,
} from '@slipway/plugin-cluster-common/internal';
import { difference } from 'lodash';
import { error, formatPath, warning } from '../../shared/findings';
import { listOf } from '../../shared/suggest';
import type { Module } from './context';
import { describeChanges, type JudgedEdit } from './describeChange';
import { type Edit, editsBetween } from './edits';
import { whyUnread } from './effect';
import { nameOfManifest } from './manifests';
import { checkUpgrade } from './versions';
import { serversOf, View } from './View';

const whyServersStay =
  'Each server is a member of etcd, and Slipway does not change the members of a running one.';

function checkMembers(before: PuppetSpec, after: PuppetSpec): Finding[] {
  const had = new Map(before.hosts.map(host => [host.name, host]));
  const staying = new Set(after.hosts.map(({ name }) => name));
  const removed = serversOf(before)
    .filter(({ name }) => !staying.has(name))
    .map(({ name }) => {
      const message = `The server ${name} cannot be removed. ${whyServersStay}`;
      return error('servers-fixed', 'hosts', message);
    });
  const others = after.hosts.flatMap((host, index): Finding[] => {
    const { name, role } = host;
    const old = had.get(name);
    const at = (field: string): string => formatPath(['hosts', index, field]);
    if (!old) {
      const message = `${name} cannot be added as a server. ${whyServersStay} Add it as a node.`;
      return role === 'server'
        ? [error('servers-fixed', at('role'), message)]
        : [];
    }
    if (old.role !== role) {
      const message = `${name} cannot change from ${old.role} to ${role}. ${whyServersStay}`;
      return [error('servers-fixed', at('role'), message)];
    }
    const message = `The certname of ${name} cannot change from ${certnameOf(old)} to ${certnameOf(host)}, since it says which machine this is. Remove the host, then add it again.`;
    return certnameOf(old) === certnameOf(host)
      ? []
      : [error('field-fixed', at('certname'), message)];
  });
  return [...removed, ...others];
}

function checkEdit(edit: JudgedEdit, addsHosts: boolean): Finding[] {
  const { parameter, path, before, after, changesValue } = edit;
  const { key, onChange } = parameter;
  if (after.host && !before.host) return [];
  if (!changesValue) {
    const message = `${key} has this value either way, so nothing changes on the hosts.`;
    return [warning('no-effect', path, message)];
  }
  const shown = (view: View): string =>
    JSON.stringify(view.value(key)) ?? 'its default';
  const isTurnedOff =
    before.isOn(key) && (!after.isOn(key) || after.value(key) === 'on-node');
  if (
    onChange === 'fixed' ||
    (isTurnedOff && key === 'k8s::server::node_on_server')
  ) {
    const message = `${key} cannot change from ${shown(before)} to ${shown(after)}: the hosts were built with it, and Puppet does not move them. Build a new cluster instead.`;
    return [error('field-fixed', path, message)];
  }
  if (edit.isUnread) return [];
  if (onChange === 'once') {
    const cause = `With puppet-k8s ${after.moduleVersion}.x, ${key} counts only when a host is first set up`;
    // New hosts are nodes, which run no etcd.
    return addsHosts && !after.host && !key.includes('etcd')
      ? [warning('no-effect', path, `${cause}, so only new hosts get it.`)]
      : [error('no-effect', path, `${cause}, so nothing would change.`)];
  }
  if (isTurnedOff && key.includes('::manage_')) {
    const isAddOn = /_(coredns|flannel|kube_proxy)$/.test(key);
    const remedy = isAddOn
      ? " To remove the add-on, first set its class's ensure to absent."
      : '';
    const message = `Puppet stops managing this, and what it has set up stays.${remedy}`;
    return [warning('left-behind', path, message)];
  }
  return [];
}

function checkRemovedManifests(
  before: PuppetSpec,
  after: PuppetSpec,
): Finding[] {
  const [had, has] = [before, after].map(({ manifests = [] }) =>
    manifests.map(nameOfManifest),
  );
  const removed = difference(had, has);
  const message = `Puppet stops applying ${listOf(removed)}, and deletes nothing. Delete what you no longer want in the cluster.`;
  return removed.length > 0
    ? [warning('left-behind', 'manifests', message)]
    : [];
}

/** Words and disruption for each difference, and what cannot be changed or would have no effect. */
export function checkChange(
  before: PuppetSpec,
  after: PuppetSpec,
  module: Module,
): { changes: Change[]; findings: Finding[] } {
  const hosts = View.ofHosts(after, module);
  const judge = (edit: Edit): JudgedEdit => ({
    ...edit,
    isUnread: Boolean(whyUnread(edit.parameter.key, edit.after, hosts)),
  });
  const edits = editsBetween(before, after, module).map(judge);
  const had = new Set(before.hosts.map(({ name }) => name));
  const addsHosts = after.hosts.some(({ name }) => !had.has(name));
  return {
    changes: describeChanges(differencesBetween(before, after), edits),
    findings: [
      ...checkMembers(before, after),
      ...checkUpgrade(new View(before, module), new View(after, module)),
      ...edits.flatMap(edit => checkEdit(edit, addsHosts)),
      ...checkRemovedManifests(before, after),
    ],
  };
}
