// A worker. It is sent the program with a task's brief, and then the parts that are its to do.

import { Wire } from "./wire.js";

const wire = new Wire();
wire.on("report", (_, report) => postMessage({ report }, { transfer: [report.buffer] }));
wire.on("fault", ({ cause }) => postMessage({ fault: cause }));

/** @type {Promise<{ routine: number, brief: Bytes }>} */
let task;

onmessage = async ({ data }) => {
  try {
    if (data.module) {
      task = wire.connect(data.module, {}).then(() => data);
      await task;
      postMessage({ isReady: true });
    } else {
      const { routine, brief } = await task;
      wire.fillInbox(brief, data.part);
      wire.exports.wildgrid_labour(routine, brief.length);
      postMessage({ isDone: true });
    }
  } catch {
    postMessage({ fault: "a worker stopped, most likely for lack of memory" });
  }
};
