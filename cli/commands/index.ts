import type { Command } from "commander";
import { importCommand } from "./import";
import { diff } from "./diff";
import { uses } from "./uses";
import { serve } from "./serve";
import { show } from "./show";
import { lint } from "./lint";
import { convert } from "./convert";
import { test } from "./test";
import { init } from "./init";

/** Each entry declares a command's flags and help, and imports its work only when it runs. */
export const commands: readonly ((program: Command) => void)[] = [
  init,
  convert,
  serve,
  lint,
  show,
  diff,
  test,
  uses,
  importCommand,
];
