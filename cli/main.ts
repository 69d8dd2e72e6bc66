import { commands } from "./commands";
import { run } from "./program";

void run(commands);
