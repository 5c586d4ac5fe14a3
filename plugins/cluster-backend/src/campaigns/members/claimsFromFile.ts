import { groupRefSchema } from '../../identity/groupRef';
import { formatClusterRef } from '../../inventory/clusterRow';
import { listOf } from '../../providers/shared/suggest';
import type { Claim } from './adoptionOf';
import { type Candidate, excluded } from './Candidate';
import { type OwnerRow, readOwnerRows } from './csv/readOwnerRows';
import { type FleetRow, readNamed, type Rows } from './fleetStore';
import { quote } from './quote';

interface Scope {
  /** Any other cluster must look as if it did not exist. */
  readable: Rows;
  /** Those of them that the filter leaves. */
  matching: Rows;
  /** The filter's. No other part of it settles a bare name, since the rest changes between runs. */
  target?: string;
}

interface Located extends OwnerRow {
  cluster?: FleetRow;
}

/** One for each row, in the file's order. */
export async function claimsFromFile(
  text: string,
  scope: Scope,
): Promise<(Claim | Candidate)[]> {
  const rows = readOwnerRows(text);
  const names = rows.map(({ name }) => name);
  const byName = Map.groupBy(
    await readNamed(scope.readable, names),
    ({ name }) => name,
  );
  const matching = new Set(
    (await readNamed(scope.matching, names)).map(formatClusterRef),
  );

  const located = rows.map(row =>
    locate(row, byName.get(row.name) ?? [], scope.target),
  );
  const repeats = findRepeats(located);
  return located.map(row => {
    const { cluster, owner, environment, line } = row;
    const { target, name } = cluster ?? row;
    const exclude = (message: string): Candidate => ({
      target,
      name,
      line,
      ...excluded(message),
    });
    if (!cluster) return exclude(row.fault!);
    const objection = row.fault ?? repeats.get(row);
    if (objection) return exclude(objection);
    // A filter for unmanaged clusters must not hide, in a second run, what the first one did.
    return cluster.cluster_id || matching.has(formatClusterRef(cluster))
      ? { cluster, owner, environment, line }
      : exclude("It does not match the campaign's filter.");
  });
}

function locate(
  row: OwnerRow,
  namesakes: FleetRow[],
  preferred: string | undefined,
): Located {
  const chosen = namesakes.filter(
    ({ target }) => target === (row.target || preferred),
  );
  const meant = row.target || chosen.length > 0 ? chosen : namesakes;
  if (meant.length === 1) return { ...row, cluster: meant[0] };

  const targets = meant.map(({ target }) => target);
  const fault =
    meant.length === 0
      ? `There is no cluster ${quote(row.target ? formatClusterRef(row) : row.name)}.`
      : `Several targets have a cluster of this name: ${listOf(targets)}. Write it as target/${row.name}.`;
  return { fault, ...row };
}

/** Rows that agree count once. Of rows that disagree, none counts. */
function findRepeats(rows: Located[]): Map<Located, string> {
  const ownerOf = ({ owner }: Located): string =>
    groupRefSchema.safeParse(owner).data ?? owner;
  const objections = new Map<Located, string>();
  for (const [cluster, [first, ...rest]] of Map.groupBy(
    rows,
    row => row.cluster,
  )) {
    if (!cluster) continue;
    const rival = rest.find(
      row =>
        ownerOf(row) !== ownerOf(first) ||
        row.environment !== first.environment ||
        row.fault !== first.fault,
    );
    if (rival) {
      const how =
        ownerOf(rival) === ownerOf(first) ? 'differ' : 'give it two owners';
      const message = `Lines ${first.line} and ${rival.line} both name this cluster, and ${how}. Keep one.`;
      [first, ...rest].forEach(row => objections.set(row, message));
    } else {
      const message = `It repeats line ${first.line}.`;
      rest.forEach(row => objections.set(row, message));
    }
  }
  return objections;
}
