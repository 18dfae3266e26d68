// Answers a panel from the frames that the engine drew at build time (`frames.py`), until Python
// takes over. Python then hears every message so far, and so reaches the state that is on show.

// Each panel's frames by its place, or none if they can't be had.
export async function loadFrames(url, signal) {
  try {
    const { body } = await fetch(url, { signal });
    return await new Response(body.pipeThrough(new DecompressionStream("deflate"))).json();
  } catch {
    return {};
  }
}

const positionKey = (state, storedEntries) => JSON.stringify([state, storedEntries.sort()]);

// A panel's model, as `Host` needs one.
export class PanelModel {
  #listener;
  #frames = null;
  #positions; // by their keys
  #here;
  #held = null; // a host sends no more until this is answered
  #answered = new Map(); // by id, until Python has answered them too
  #post = null;

  on(_, listener) {
    this.#listener = listener;
  }

  send(message) {
    if (this.#post) return this.#post(message);
    this.#held = message;
    queueMicrotask(() => this.#answer());
  }

  learn(frames) {
    const { positions } = (this.#frames = frames);
    this.#positions = new Map(positions.map((position) => [positionKey(position.state, position.stored), position]));
    // A panel with nothing to restore is never sent an opening.
    this.#here = positions[positions[0].answers.open[0]];
    this.#answer();
  }

  handOver(post) {
    this.#post = post;
    for (const message of this.#answered.values()) post(message);
    if (this.#held) post(this.#held);
    this.#held = null;
  }

  fromPython(frame) {
    if (!this.#answered.delete(frame.ack)) this.#listener(frame);
  }

  #answer() {
    if (!this.#held || !this.#frames) return;
    const { id, kind, name, state = this.#here.state, stored } = this.#held;
    const from = stored ? this.#positions.get(positionKey(state, Object.entries(stored))) : this.#here;
    const [next, frame] = from?.answers[kind === "tap" ? `tap ${name}` : kind] ?? [];
    if (!frame) return;
    this.#answered.set(id, this.#held);
    this.#held = null;
    this.#here = this.#frames.positions[next];
    this.#listener({ ...frame, ack: id, state: this.#here.state, html: this.#frames.html[this.#here.html] });
  }
}
