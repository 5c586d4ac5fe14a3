import { join } from 'node:path';
import { DataFolder } from './kubernetes/DataFolder';

/** Rows by id, kept on disk if there is a data folder. */
export class Table<Row extends { id: string }> {
  private readonly rows = new Map<string, Row>();
  private readonly folder?: DataFolder;

  constructor(dataDir: string | undefined, name: string) {
    this.folder = dataDir ? new DataFolder(join(dataDir, name)) : undefined;
    for (const id of this.folder?.keys() ?? []) {
      const row = this.folder?.read<Row>(id);
      if (row) this.rows.set(id, row);
    }
  }

  get(id: string): Row | undefined {
    return this.rows.get(id);
  }

  all(): Row[] {
    return [...this.rows.values()];
  }

  put(row: Row): Row {
    this.folder?.write(row.id, row);
    this.rows.set(row.id, row);
    return row;
  }

  remove(id: string): void {
    if (this.rows.delete(id)) this.folder?.remove(id);
  }
}
