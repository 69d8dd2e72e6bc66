import { commands } from "./commands";
import { run } from "./program";

run(commands);
