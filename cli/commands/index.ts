import type { Command } from "commander";
import { importCommand } from "./import";
import { diff } from "./diff";
import { report } from "./report";
import { uses } from "./uses";
import { demo } from "./demo";
import { backup } from "./backup";
import { restore } from "./restore";
import { serve } from "./serve";
import { show } from "./show";
import { lint } from "./lint";
import { convert } from "./convert";
import { test } from "./test";
import { init } from "./init";
import { check } from "./check";
import { sign } from "./sign";
import { propose } from "./propose";
import { publish } from "./publish";
import { pull } from "./pull";
import { status } from "./status";

/** Each entry declares a command's flags and help, and imports its work only when it runs. */
export const commands: readonly ((program: Command) => void)[] = [
  init,
  convert,
  serve,
  demo,
  backup,
  restore,
  lint,
  show,
  diff,
  check,
  sign,
  propose,
  publish,
  pull,
  status,
  test,
  report,
  uses,
  importCommand,
];
