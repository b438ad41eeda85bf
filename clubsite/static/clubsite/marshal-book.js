// The marshal's notebook. Every tap is kept on the phone first, and sent when it can be.

const POLL_MS = 2000;
const TIMEOUT_MS = 8000;

export class Book {
  // `night` is the server's last word. Each lap is {key, driver, taps, sent, error}.
  kept = { night: null, laps: [], current: null, marshal: "" };
  online = true;
  #busy = false;

  constructor({ address, round, gone }, changed) {
    Object.assign(this, { address, gone, changed, name: `pitboard-marshal-${round}` });
    this.#load();
    // Another tab of this page has written.
    addEventListener("storage", () => (this.#load(), changed()));
    for (const event of ["online", "pageshow", "visibilitychange"]) addEventListener(event, () => this.sync());
    setInterval(() => this.sync(), POLL_MS);
  }

  get lap() {
    return this.kept.laps.find((lap) => lap.key === this.kept.current);
  }

  get unsent() {
    return this.kept.laps.filter((lap) => lap.sent < lap.taps.length);
  }

  // `resume` is a lap that the server already has, from this phone or another.
  open(driver, resume) {
    // crypto.randomUUID is missing over plain HTTP.
    const key = resume?.key ?? crypto.getRandomValues(new Uint32Array(3)).join("");
    if (!this.unsent.some((lap) => lap.key === key)) {
      const taps = [...(resume?.taps ?? [])];
      this.kept.laps = [...this.kept.laps.filter((lap) => lap.key !== key), { key, driver, taps, sent: taps.length }];
    }
    this.change({ current: key });
  }

  close() {
    this.change({ current: null, laps: this.unsent });
  }

  tap(kind, value = null) {
    this.lap.taps.push([kind, value]);
    this.retry(this.lap);
  }

  retry(lap) {
    lap.error = null;
    this.change();
    this.sync();
  }

  discard(lap) {
    this.change({ laps: this.kept.laps.filter((other) => other !== lap) });
  }

  change(values = {}) {
    Object.assign(this.kept, values);
    try {
      localStorage.setItem(this.name, JSON.stringify(this.kept));
    } catch {
      // With storage switched off, taps still last as long as the page.
    }
    this.changed();
  }

  async sync() {
    if (this.#busy) return;
    this.#busy = true;
    try {
      // In the order run, which decides ties.
      do await this.#exchange(this.#nextToSend());
      while (this.#nextToSend());
      this.online = true;
    } catch {
      this.online = false;
    }
    this.#busy = false;
    this.changed();
  }

  #nextToSend() {
    return this.unsent.find((lap) => !lap.error);
  }

  async #exchange(lap) {
    const count = lap?.taps.length;
    const body = lap && new URLSearchParams({ driver: lap.driver, key: lap.key, taps: JSON.stringify(lap.taps), marshal: this.kept.marshal });
    const reply = await fetch(this.address, { method: lap ? "POST" : "GET", body, signal: AbortSignal.timeout(TIMEOUT_MS) });
    const answer = reply.status === 404 ? { error: this.gone } : await reply.json();
    // Looked up again, since another tab may have replaced the book meanwhile.
    const own = this.kept.laps.find((each) => each.key === lap?.key) ?? {};
    Object.assign(own, reply.ok ? { sent: count } : { error: answer.error });
    this.change({ night: reply.ok ? answer : { drivers: [], debris: [], ...this.kept.night, ...(lap ? {} : { open: false }) } });
  }

  #load() {
    try {
      Object.assign(this.kept, JSON.parse(localStorage.getItem(this.name)));
    } catch {
      // Nothing readable was kept.
    }
  }
}
