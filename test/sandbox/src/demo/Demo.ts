import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { FaultSwitch } from '../startControl';

/** What the stand-ins of `npm start` share: a data folder, a pace, and the switches for their faults. */
export class Demo {
  readonly switches: Record<string, FaultSwitch> = {};
  readonly operationMs: number;
  private readonly folder: string;

  constructor(folder: string, operationMs: number) {
    this.folder = folder;
    this.operationMs = operationMs;
  }

  pathOf(name: string): string {
    return join(this.folder, name);
  }

  /** Leaves a file that app-config.sandbox.yaml or a user reads. */
  write(name: string, content: string): Promise<void> {
    return writeFile(this.pathOf(name), content, { mode: 0o600 });
  }
}
