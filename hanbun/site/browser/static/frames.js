// Answers a panel from the frames that the engine drew at build time (`frames.py`), until Python
// takes over. Python then hears every message so far, and so reaches the state that is on show.

import { StoredAnswers } from "./answers.js";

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

class RecordedFrames {
  #frames;
  #positions; // by their keys
  #here;

  constructor(frames) {
    const { positions } = (this.#frames = frames);
    this.#positions = new Map(positions.map((position) => [positionKey(position.state, position.stored), position]));
    // A panel with nothing to restore is never sent an opening.
    this.#here = positions[positions[0].answers.open[0]];
  }

  // The frame that Python would send, or nothing if it wasn't recorded.
  answer({ kind, name, state = this.#here.state, stored }) {
    const from = stored ? this.#positions.get(positionKey(state, Object.entries(stored))) : this.#here;
    const [next, frame] = from?.answers[kind === "tap" ? `tap ${name}` : kind] ?? [];
    if (!frame) return;
    this.#here = this.#frames.positions[next];
    return { ...frame, state: this.#here.state, html: this.#frames.html[this.#here.html] };
  }
}

// A panel's model, as `Host` needs one.
export class PanelModel {
  #listener;
  #standIn = null;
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
    this.#standIn = frames.parts ? new StoredAnswers(frames) : new RecordedFrames(frames);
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
    const message = this.#held;
    const frame = message && this.#standIn?.answer(message);
    if (!frame) return;
    this.#answered.set(message.id, message);
    this.#held = null;
    this.#listener({ ...frame, ack: message.id });
  }
}
