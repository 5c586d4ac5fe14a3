import type { BenchPortal } from '../portal/BenchPortal';
import type { Scorecard } from '../Scorecard';
import type { FleetGarden } from './FleetGarden';

/** What each figure of the fleet is measured on, and reported to. */
export interface Site {
  card: Scorecard;
  garden: FleetGarden;
  portal: BenchPortal;
}
