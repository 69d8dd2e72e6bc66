// Hooks and editors run `diff` on every save, so bin/countersign.js starts it from a bundle of its own, ready compiled.
import { diff } from "./commands/diff";
import { run } from "./program";

void run([diff]);
