import { z } from 'zod';
import { TargetUnavailableError } from '../../../connectors/TargetUnavailableError';
import { apiOf } from './api';
import { CertificatesExpiredError, haveCertificatesExpired } from './ignition';
import {
  type InstallerContext,
  type InstallerSetup,
  runInstaller,
} from './runInstaller';
import { changeFolder, type Installation, requireInstallation } from './stored';

const progressSchema = z.object({ data: z.object({ status: z.string() }) });

/** Only once this resolves may the bootstrap machine go. Safe to repeat. */
export async function waitForBootstrap(
  setup: InstallerSetup,
  context: InstallerContext,
): Promise<void> {
  const installation = await requireInstallation(context.secrets);
  if (installation.isBootstrapped) return;
  // It may have finished in time while nobody was waiting.
  if (
    haveCertificatesExpired(installation) &&
    !(await saysComplete(installation, context.signal))
  ) {
    throw new CertificatesExpiredError(installation.certificatesEndAt);
  }
  await changeFolder(context.secrets, async folder => ({
    ...folder,
    files: await runInstaller(
      setup,
      context,
      ['wait-for', 'bootstrap-complete'],
      folder.files,
    ),
    isBootstrapped: true,
  }));
}

/** Waits for the operators. The installer then adds the routers' authority to the kubeconfig. */
export function waitForInstall(
  setup: InstallerSetup,
  context: InstallerContext,
): Promise<void> {
  return changeFolder(context.secrets, async folder => ({
    ...folder,
    files: await runInstaller(
      setup,
      context,
      ['wait-for', 'install-complete'],
      folder.files,
    ),
  }));
}

async function saysComplete(
  installation: Installation,
  signal: AbortSignal,
): Promise<boolean> {
  try {
    const { data } = await apiOf(installation, signal).get(
      '/api/v1/namespaces/kube-system/configmaps/bootstrap',
      progressSchema,
    );
    return data.status === 'complete';
  } catch (failure) {
    if (failure instanceof TargetUnavailableError) return false;
    throw failure;
  }
}
