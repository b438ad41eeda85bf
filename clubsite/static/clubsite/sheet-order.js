// The order of a result being entered. Rows are kept in order, and positions follow from it.
// `step` is how far a row's position is from the one above: 1, or 0 in a shared car, or more
// after a gap in imported history.

const MARKS = { pole: false, fastest_lap: false, reserve: false };
const BLANK = { team: "", grid: null, laps: null, given_points: null, ...MARKS };

export const classifiable = (row) => ["finished", "retired"].includes(row.status);
const hasPosition = (row) => row.classified && classifiable(row);

export function fromServer(rows) {
  let above = 0;
  return rows.map(({ position, ...row }) => {
    const step = position ? position - above : 1;
    above = position ?? above;
    return { ...BLANK, ...row, step, classified: Boolean(position) || !classifiable(row) };
  });
}

export function toServer(rows) {
  let above = 0;
  return rows.map((row) => {
    const { step, classified, ...kept } = row;
    if (hasPosition(row)) above = Math.max(above + step, 1);
    return { ...kept, position: hasPosition(row) ? above : null };
  });
}

// Where the next car goes: behind the finishers, and so ahead of the cars that went out earlier.
export const frontier = (rows) => rows.findLastIndex((row) => row.status === "finished" && hasPosition(row)) + 1;

export function add(rows, { driver, team, reserve }, status) {
  rows.splice(frontier(rows), 0, { ...BLANK, driver, team, reserve, status, step: 1, classified: true });
}

export function swap(rows, one, other) {
  if (!rows[other]) return one;
  // Gaps and shared cars belong to the place in the order, not to the driver.
  [rows[one], rows[other]] = [
    { ...rows[other], step: rows[one].step },
    { ...rows[one], step: rows[other].step },
  ];
  return other;
}

export function remove(rows, index) {
  const [row] = rows.splice(index, 1);
  if (rows[index]?.step === 0) rows[index].step = row.step;
}

export function set(rows, index, key, value) {
  const row = rows[index];
  if (key === "shares") row.step = value ? 0 : 1;
  else row[key] = value;
  if (key !== "status" && key !== "classified") return index;
  // A change of status takes the car to the end of the finishers, or to the very end.
  if (hasPosition(row) && rows.slice(0, index).every(hasPosition) && row.status === "retired" && index >= frontier(rows)) return index;
  remove(rows, index);
  const moved = hasPosition(row) ? frontier(rows) : rows.length;
  rows.splice(moved, 0, { ...row, step: 1 });
  return moved;
}
