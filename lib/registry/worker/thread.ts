// Bundled as dist/cli/thread.js. It does one task and ends, which gives its memory back.
import { parentPort, workerData } from "node:worker_threads";
import { isRefusal } from "@/lib/api/refusal";
import { runTask } from "./tasks";

try {
  parentPort?.postMessage({ result: runTask(workerData.name, workerData.given) });
} catch (error) {
  if (!isRefusal(error)) throw error;
  parentPort?.postMessage({ refused: [error.code, error.message, error.facts] });
}
