// The order of a result being entered.
//
// A sheet is {cars, slots}. Cars with a position come first, and take the slots in turn, so gaps
// in imported history stay where they are. A car has more than one row only in a shared drive.

const BLANK = { team: "", grid: null, laps: null, given_points: null, pole: false, fastest_lap: false, reserve: false };

export const classifiable = (car) => ["finished", "retired"].includes(car.status);

// Where the next car goes: behind the finishers, and so ahead of the cars that went out earlier.
export const frontier = ({ cars, slots }) =>
  cars.slice(0, slots.length).findLastIndex((car) => car.status === "finished") + 1;

export function fromServer(rows) {
  const sheet = { cars: [], slots: [] };
  for (const { position, status, ...row } of rows) {
    if (position && position === sheet.slots.at(-1)) sheet.cars.at(-1).rows.push({ ...BLANK, ...row });
    else {
      sheet.cars.push({ status, rows: [{ ...BLANK, ...row }] });
      if (position) sheet.slots.push(position);
    }
  }
  return sheet;
}

// One line for each row, knowing its car and its seat in it.
export const lines = ({ cars, slots }) =>
  cars.flatMap((car, index) => car.rows.map((row, seat) => ({ row, car, index, seat, position: slots[index] ?? null })));

export const toServer = (sheet) => lines(sheet).map(({ row, car, position }) => ({ ...row, status: car.status, position }));

function insert(sheet, car, index) {
  sheet.cars.splice(index, 0, car);
  const later = sheet.slots.splice(index).map((slot) => slot + 1);
  sheet.slots.push((sheet.slots.at(-1) ?? 0) + 1, ...later);
}

function takeCar(sheet, index) {
  sheet.cars.splice(index, 1);
  const later = sheet.slots.splice(index).slice(1);
  sheet.slots.push(...later.map((slot) => slot - 1));
}

export function add(sheet, { driver, team, reserve, grid = null, pole = false }, status) {
  insert(sheet, { status, rows: [{ ...BLANK, driver, team, reserve, grid, pole }] }, frontier(sheet));
}

export function remove(sheet, { car, index, seat }) {
  car.rows.splice(seat, 1);
  if (!car.rows.length) takeCar(sheet, index);
}

// Only among the cars that have a position: the others have no order.
export function move({ cars, slots }, { index }, by) {
  if (slots[index] && slots[index + by]) [cars[index], cars[index + by]] = [cars[index + by], cars[index]];
}

function unclassify(sheet, line, status) {
  remove(sheet, line);
  sheet.cars.push({ status, rows: [line.row] });
}

function classify(sheet, line, status) {
  remove(sheet, line);
  insert(sheet, { status, rows: [line.row] }, status === "finished" ? frontier(sheet) : sheet.slots.length);
}

function setStatus(sheet, line, status) {
  const { car, index, position } = line;
  if (!classifiable({ status })) return unclassify(sheet, line, status);
  if (!position && !classifiable(car)) return classify(sheet, line, status);
  car.status = status;
  if (!position) return;
  // Finishers stay ahead of the cars that went out.
  sheet.cars.splice(index, 1);
  const boundary = frontier({ cars: sheet.cars, slots: sheet.slots.slice(1) });
  sheet.cars.splice(status === "finished" ? Math.min(index, boundary) : Math.max(index, boundary), 0, car);
}

function setShares(sheet, line, shares) {
  const { row, car, index, position } = line;
  const above = sheet.cars[index - 1];
  if (!position || (shares && !above)) return;
  remove(sheet, line);
  if (shares) above.rows.push(row);
  else insert(sheet, { status: car.status, rows: [row] }, index + 1);
}

export function set(sheet, line, key, value) {
  if (key === "status") setStatus(sheet, line, value);
  else if (key === "classified") (value ? classify : unclassify)(sheet, line, line.car.status);
  else if (key === "shares") setShares(sheet, line, value);
  else line.row[key] = value;
}
