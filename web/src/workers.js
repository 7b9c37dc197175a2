// Tasks, each done by workers of its own. They share no memory, and are ended to cancel it.

/** Each has its own copy of a world, so more would strain a small machine. */
const MOST_WORKERS = 8;
/** A worker that has not answered after so many milliseconds is taken to be blocked. */
const PATIENCE = 5000;

/**
 * It tells how many workers a task may have, which is none where the platform forbids them.
 * @param {import("./program.js").Program} program
 * @param {WebAssembly.Module} module
 */
export async function hireWorkers(program, module) {
  const script = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));
  const count = Math.min(navigator.hardwareConcurrency || 2, MOST_WORKERS);
  /** @type {Map<number, Worker[]>} */
  const pools = new Map();

  /** @param {number} task */
  const dismiss = (task) => {
    pools.get(task)?.forEach((worker) => worker.terminate());
    return pools.delete(task);
  };
  /**
   * @param {number} task
   * @param {string | null} fault
   */
  const end = (task, fault) => dismiss(task) && program.tell("ended", { task, fault });

  program.wire.on("recall", ({ task }) => dismiss(task));
  program.wire.on("send", ({ task, routine, lengths }, body) => {
    let start = 0;
    const [brief, ...parts] = lengths.map((length) => body.slice(start, (start += length)));
    let left = parts.length;
    const hire = () => {
      const worker = new Worker(script);
      const next = () => parts.length > 0 && worker.postMessage({ part: parts.shift() });
      worker.onerror = (event) => end(task, event.message || "a worker could not start");
      worker.onmessage = ({ data: { report, fault, isDone } }) => {
        if (report) program.tellQuietly("report", { task }, report);
        else if (fault) end(task, fault);
        else if (isDone && --left === 0) end(task, null);
        else if (isDone) next();
      };
      worker.postMessage({ module, routine, brief });
      // One part waits behind the one in hand, so that a worker does not idle while the page draws.
      next();
      queueMicrotask(next);
      return worker;
    };
    pools.set(task, Array.from({ length: Math.min(count, parts.length) }, hire));
  });
  return (await canStart(script, module)) ? count : 0;
}

/**
 * @param {string} script
 * @param {WebAssembly.Module} module
 * @returns {Promise<boolean>}
 */
async function canStart(script, module) {
  /** @type {Worker | undefined} */
  let worker;
  try {
    return await new Promise((answer) => {
      worker = new Worker(script);
      worker.onmessage = ({ data }) => answer(Boolean(data.isReady));
      worker.onerror = () => answer(false);
      worker.postMessage({ module });
      setTimeout(answer, PATIENCE, false);
    });
  } catch {
    return false;
  } finally {
    worker?.terminate();
  }
}
