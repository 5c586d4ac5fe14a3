import {
  discardInstallation,
  haveCertificatesExpired,
  type Installation,
  readInstallation,
} from '../installer';
import { placeholderOf } from '../progress';
import { Job, type Order } from './Job';

/** The installer's folder holds the infrastructure id, and so goes last. */
async function remove(order: Order, installation: Installation): Promise<void> {
  const { step } = order;
  await step.record(placeholderOf(step));
  const kept = await new Job(order, installation).resources.tearDown();
  for (const line of kept) await step.log(`Left in place. ${line}`);
  await discardInstallation(step.secrets, installation);
}

/** A repeat finds no files, or fresh ones, and leaves those alone. */
export async function clearExpired(order: Order): Promise<void> {
  const installation = await readInstallation(order.step.secrets);
  if (installation && haveCertificatesExpired(installation)) {
    await remove(order, installation);
  }
}

export async function uninstall(order: Order): Promise<void> {
  const { step } = order;
  const installation = await readInstallation(step.secrets);
  // Nothing is made before the installer has run.
  if (installation) await remove(order, installation);
  for (const entry of await step.readLedger()) await step.forget(entry);
}
