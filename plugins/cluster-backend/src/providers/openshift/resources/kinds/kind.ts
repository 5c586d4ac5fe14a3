import type { GoogleCloud } from '../../../../connectors/google';
import type { StepContext } from '../../../provider';
import type { Layout, Role } from '../layout';

/** One step's work on one cluster. */
export interface Run {
  google: GoogleCloud;
  step: StepContext;
  layout: Layout;
}

/** What only the installer knows. It is asked only for what is missing. */
export interface Supplies {
  /** Such as `projects/rhcos-cloud/global/images/rhcos-9-6`. */
  image(): Promise<string>;
  /** The text of `<role>.ign`. */
  ignition(role: Role): Promise<string>;
}

export interface Write {
  /** For the log, which hears of it first. */
  message: string;
  perform(): Promise<unknown>;
}

/** Stays on purpose, and why. */
export interface Kept {
  kept: string;
}

/** Both only look. They resolve to nothing if there is nothing to do. */
export interface Kind<Row> {
  toMake(row: Row, run: Run, supplies: Supplies): Promise<Write | undefined>;
  toRemove(row: Row, run: Run): Promise<Write | Kept | undefined>;
}

export const notOurs: Kept = {
  kept: 'Slipway did not make it for this cluster.',
};
