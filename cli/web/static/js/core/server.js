/** Requests to the server. Addresses are relative, so each carries the page's token. */

import { transient } from "./redraw.js";

/** @typedef {{message: string, svg?: string | null}} Progress */

export const connection = transient({ isLost: false, warming: "" });

const STATUS_MILLISECONDS = 1000;

/** Something that the server refused, in the library's words. */
export class Refusal extends Error {
  /** @param {{message: string, field?: string, settings?: [string, string][], isInput?: boolean}} fields */
  constructor({ message, field = "", settings = [], isInput = false }) {
    super(message);
    this.field = field;
    this.settings = settings;
    this.isInput = isInput;
  }

  /** @param {unknown} error */
  static from(error) {
    return error instanceof Refusal ? error : new Refusal({ message: String(error) });
  }
}

/** @param {string} path @param {RequestInit} options */
export async function send(path, options = {}) {
  const response = await fetch(path, options).catch(() => null);
  options.signal?.throwIfAborted();
  const isLost = !response || response.status === 403;
  if (isLost !== connection.isLost) connection.isLost = isLost;
  if (isLost) throw new Refusal({ message: "the server does not answer" });
  if (!response.ok) throw new Refusal((await response.json()).error);
  return response;
}

/**
 * Quick work, answered at once.
 * @param {string} name @param {object} request @param {AbortSignal} [signal]
 */
export async function call(name, request, signal) {
  const body = JSON.stringify(request);
  const response = await send(`calls/${name}`, { method: "POST", body, signal });
  return resultOf(await response.json());
}

/**
 * Work for a worker process. `onStart` gets the function that stops it with the best so far.
 * @param {string} name
 * @param {object} request
 * @param {{signal?: AbortSignal, onStart?: (stop: () => void) => void, onProgress?: (progress: Progress) => void}} options
 */
export async function job(name, request, { signal, onStart, onProgress } = {}) {
  const body = JSON.stringify(request);
  const response = await send(`jobs/${name}`, { method: "POST", body, signal });
  return outcomeOf(response, onStart, onProgress);
}

/**
 * @param {Response} response a job's stream of lines
 * @param {(stop: () => void) => void} [onStart]
 * @param {(progress: Progress) => void} [onProgress]
 */
async function outcomeOf(response, onStart, onProgress) {
  for await (const line of linesOf(response)) {
    const message = JSON.parse(line);
    if (message.job) onStart?.(() => send(`stop/${message.job}`, { method: "POST" }).catch(ignore));
    else if (message.progress) onProgress?.(message.progress);
    else return resultOf(message);
  }
  throw new Refusal({ message: "the server stopped before it had an answer" });
}

/** @param {File} photo @returns {Promise<{digest: string, name: string}>} */
export async function uploadPhoto(photo) {
  const path = `photos?${new URLSearchParams({ name: photo.name })}`;
  return outcomeOf(await send(path, { method: "POST", body: photo }));
}

/** Keep `connection.warming` up to date until the solvers are ready. */
export async function watchWarming() {
  const status = await send("status").then((response) => response.json(), ignore);
  connection.warming = status?.warming ?? "";
  if (connection.warming) setTimeout(watchWarming, STATUS_MILLISECONDS);
}

/** For a failure that `connection.isLost` shows already. */
function ignore() {}

/** @param {{result?: any, error?: {message: string}}} answer */
function resultOf(answer) {
  if (answer.error) throw new Refusal(answer.error);
  return answer.result;
}

/** @param {Response} response */
async function* linesOf(response) {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader?.read(); read?.value; read = await reader?.read()) {
    const lines = read.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    yield* lines;
  }
}
