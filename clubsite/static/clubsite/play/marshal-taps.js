// What a lap's taps add up to. The server counts them again, and its count is the record.

const HOUR = 360000;

export function tally(taps) {
  const live = [];
  for (const tap of taps.filter(([kind]) => kind !== "take_over")) tap[0] === "undo" ? live.pop() : live.push(tap);
  const values = (kind) => live.filter((tap) => tap[0] === kind).map((tap) => tap[1]);
  const count = (kind) => values(kind).length;
  return {
    begun: live.length > 0,
    over: count("finish") + count("fail") > 0,
    failed: values("fail").pop(),
    rolls: count("roll"),
    overshot: count("overshot"),
    top_rolls: count("top_roll"),
    debris_crossed: count("debris"),
    started: values("start").pop(),
    time: values("time").pop(),
    engine_dice: values("engine_die"),
    debris_dice: values("debris_die"),
  };
}

// What the rules make of a lap that the server has yet to hear of. A die with no face is one that
// the server is to roll, so until then the lap is undecided.
export function judge(counted, { engine, figure, debrisFigure, debrisDue }) {
  const lost = counted.engine_dice.filter((face) => face && face <= figure).length;
  const punctured = counted.debris_dice.some((face) => face && face <= debrisFigure);
  const cause = counted.failed ?? (lost >= engine ? "engine" : punctured ? "debris" : null);
  const dice = [...counted.engine_dice, ...counted.debris_dice];
  return {
    cause,
    undecided: !cause && dice.includes(null),
    engine_left: Math.max(engine - lost, 0),
    handling_left: punctured ? 0 : 1,
    engine_owed: cause ? 0 : Math.max(counted.top_rolls - counted.engine_dice.length, 0),
    debris_owed: cause ? 0 : Math.max((debrisDue ?? counted.debris_crossed) - counted.debris_dice.length, 0),
    dice: dice.map((face) => face ?? "?"),
  };
}

// By the wall clock, which goes on through a reload or a locked screen.
export const elapsed = (started) => Math.min(Math.max(Math.round((Date.now() - started) / 10), 0), HOUR - 1);

const POINT = (0.5).toLocaleString(document.documentElement.lang)[1];

export function writeTime(hundredths) {
  if (!hundredths) return "";
  const two = (number) => String(Math.floor(number)).padStart(2, "0");
  return `${Math.floor(hundredths / 6000)}:${two((hundredths / 100) % 60)}${POINT}${two(hundredths % 100)}`;
}

// 102.35, 1:42.35, or 1.42.35 from a number pad. Null if it is none of them.
export function readTime(text) {
  const forms = [
    /^()(\d+)(?:[.,](\d{1,3}))?$/,
    /^(\d+)[:'m]([0-5]?\d)(?:[.,:"s](\d{1,3}))?s?$/,
    /^(\d+)[.,]([0-5]\d)[.,](\d{1,3})$/,
  ];
  const found = forms.map((form) => form.exec(text.replaceAll(" ", ""))).find(Boolean);
  const hundredths = found && Math.round(100 * (60 * found[1] + Number(`${found[2]}.${found[3] ?? 0}`)));
  // 1.42 could be minutes and seconds.
  return found && hundredths < HOUR && (found[1] || hundredths >= 1000) ? hundredths : null;
}
