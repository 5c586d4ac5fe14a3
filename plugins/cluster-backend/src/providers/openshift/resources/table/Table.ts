import type { JsonObject } from '@backstage/types';
import type { Layout } from '../layout';
import type { Collection, ComputeRow, Row, Stage } from '../rows';

const globalCollections: Collection[] = [
  'firewalls',
  'healthChecks',
  'httpHealthChecks',
  'images',
];

interface Placement {
  needs?: Row[];
  zone?: string;
  isInHost?: boolean;
  detail?: string;
  machine?: ComputeRow['machine'];
}

/** Collects rows. A row can only need earlier ones, so there is never a cycle. */
export class Table {
  constructor(
    readonly layout: Layout,
    private readonly stage: Stage,
    readonly rows: Row[] = [],
  ) {}

  /** The same table, adding rows to another stage. */
  at(stage: Stage): Table {
    return new Table(this.layout, stage, this.rows);
  }

  add<Fields extends Unstaged<Row>>(fields: Fields): Fields & { stage: Stage } {
    const row = { ...fields, stage: this.stage };
    this.rows.push(row);
    return row;
  }

  /** Named by the infrastructure id and `suffix`. */
  compute(
    collection: Collection,
    suffix: string,
    body: JsonObject,
    { needs = [], zone, isInHost, ...rest }: Placement = {},
  ): ComputeRow {
    const { infraId, region, projectID, networkProjectID } = this.layout;
    const project = isInHost ? networkProjectID : projectID;
    const name = `${infraId}-${suffix}`;
    const place = zone ? `zones/${zone}` : `regions/${region}`;
    const scope = globalCollections.includes(collection) ? 'global' : place;
    const path = `projects/${project}/${scope}/${collection}/${name}`;
    const row = { collection, project, name, path, body, needs, ...rest };
    return this.add({ kind: 'compute', ...row });
  }

  members(holder: ComputeRow, instances: ComputeRow[]): void {
    if (instances.length === 0) return;
    const { project, name } = holder;
    const needs = [holder, ...instances];
    this.add({ kind: 'members', project, name, holder, instances, needs });
  }
}

type Unstaged<Each> = Each extends Row ? Omit<Each, 'stage'> : never;
