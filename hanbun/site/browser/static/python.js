// The worker that runs Python. It outlasts a page, so that a visit starts Python once.

export const STALL_MS = 20_000;

let worker = null;
let workerSetup; // the `python` of the job that started it
let pagesOpened = 0;
let opening; // the message that opens the page on show
let hear = null;

export const canShareWorker = (job) => !worker || !job.python || JSON.stringify(job.python) === workerSetup;

function stopWorker() {
  worker.onmessage = null;
  worker.terminate();
  worker = null;
}

function startWorker(url, query) {
  let spoke = false;
  const fail = () => {
    stopWorker();
    hear?.({ stage: "failed" });
  };
  worker = new Worker(url + query, { type: "module" });
  worker.onerror = () => {
    if (query || spoke) return fail();
    // Another address gets past a failure that the browser has cached.
    stopWorker();
    startWorker(url, `?${Date.now()}`);
  };
  worker.onmessage = ({ data }) => {
    spoke = true;
    if (data.stage === "failed") fail();
    else if (data.page === opening.page) hear?.(data);
  };
  worker.postMessage(opening);
}

// `listener` gets what the worker says to this page, until `signal` aborts.
export function openInPython(job, listener, signal) {
  if (signal.aborted) return;
  opening = { page: ++pagesOpened, job };
  hear = listener;
  signal.addEventListener("abort", () => (hear = null));
  if (worker) return worker.postMessage(opening);
  workerSetup = JSON.stringify(job.python);
  startWorker(job.python.scripts.worker, "");
}

export const askPython = (question) => worker?.postMessage({ ...question, page: opening.page, stallMs: STALL_MS });
