// `npm start`: installs and builds when needed, then serves in this process, so that signals reach the server.
import { buildIfNeeded, installIfNeeded } from "./prepare.mjs";

installIfNeeded();
buildIfNeeded();

process.argv.splice(2, 0, "serve");
await import("../bin/countersign.js");
