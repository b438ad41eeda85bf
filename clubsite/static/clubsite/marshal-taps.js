// What a lap's taps add up to. The server counts them again, and its count is the record.

const HOUR = 360000;

export function tally(taps) {
  const live = [];
  for (const tap of taps) tap[0] === "undo" ? live.pop() : live.push(tap);
  const values = (kind) => live.filter((tap) => tap[0] === kind).map((tap) => tap[1]);
  const count = (kind) => values(kind).length;
  return {
    begun: live.length > 0,
    over: count("finish") + count("fail") > 0,
    failed: count("fail") > 0,
    rolls: count("roll"),
    overshot: count("overshot"),
    top_rolls: count("top_roll"),
    debris_crossed: count("debris"),
    started: values("start").at(-1),
    time: values("time").at(-1),
    engine_dice: values("engine_die"),
    debris_dice: values("debris_die"),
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
  const forms = [/^()(\d+)(?:[.,](\d{1,3}))?$/, /^(\d+)[:'m]([0-5]?\d)(?:[.,:"s](\d{1,3}))?s?$/, /^(\d+)[.,]([0-5]\d)[.,](\d{1,3})$/];
  const found = forms.map((form) => form.exec(text.replaceAll(" ", ""))).find(Boolean);
  const hundredths = found && Math.round(100 * (60 * found[1] + Number(`${found[2]}.${found[3] ?? 0}`)));
  // 1.42 could be minutes and seconds.
  return found && hundredths < HOUR && (found[1] || hundredths >= 1000) ? hundredths : null;
}
