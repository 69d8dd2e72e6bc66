// Large contracts are read and compared on another thread, so that other requests go on being answered.
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { refusal } from "@/lib/api/refusal";
import type { Comparison } from "@/lib/changes/change";
import type { Contract, Field } from "@/lib/contract/model";
import { runTask, type Tasks } from "./tasks";

// Below these, starting a thread costs more than the work.
const LARGE_TEXT = 256 * 2 ** 10;
const LARGE_FIELD_COUNT = 5000;

// Each of Next's bundles has its own copy of this module.
const shared = globalThis as { countersignThread?: { start(workerData: unknown): Worker; last: Promise<unknown> } };

/** `file` is the bundle of thread.ts. Until this is called, everything runs on the caller's thread. */
export function offloadTo(file: string): void {
  shared.countersignThread = {
    // Next would take `new Worker` for a file of its own to bundle.
    start: (workerData) => Reflect.construct(Worker, [file, { workerData }]),
    last: Promise.resolve(),
  };
}

export function isLargeText(text: string): boolean {
  return text.length > LARGE_TEXT;
}

export function isLarge({ datasets }: Contract): boolean {
  const count = ({ fields = [], items }: Pick<Field, "fields" | "items">): number =>
    fields.reduce((sum, field) => sum + 1 + count(field), items ? count(items) : 0);
  return datasets.reduce((sum, dataset) => sum + count(dataset), 0) > LARGE_FIELD_COUNT;
}

/** Large tasks take turns, so that many at once cannot take every core or all the memory. */
export async function perform<Name extends keyof Tasks>(
  large: boolean,
  name: Name,
  ...given: Parameters<Tasks[Name]>
): Promise<ReturnType<Tasks[Name]>> {
  const thread = shared.countersignThread;
  if (!large || !thread) return runTask(name, given);

  const answered = thread.last.then(() => once(thread.start({ name, given }), "message"));
  thread.last = answered.then(Boolean, Boolean);
  const [{ result, refused }] = await answered;
  if (refused) throw refusal(...(refused as Parameters<typeof refusal>));
  return result;
}

export function compare(before: Contract, after: Contract): Promise<Comparison> {
  return perform(isLarge(before) || isLarge(after), "compareContracts", before, after);
}
