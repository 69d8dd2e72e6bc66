import { AsyncLocalStorage } from "node:async_hooks";
import pino, { type Logger } from "pino";

/** Whatever is logged while a request is being served carries its id. */
export const requestIds = new AsyncLocalStorage<string>();

/** JSON lines on standard error. */
export function createLog(level: string): Logger {
  return pino(
    {
      level,
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (label) => ({ level: label }) },
      mixin: () => ({ requestId: requestIds.getStore() }),
      // An error's other properties can hold the query's values or a request's headers.
      serializers: { err: ({ name, message, stack, code }: NodeJS.ErrnoException) => ({ name, code, message, stack }) },
    },
    process.stderr,
  );
}
