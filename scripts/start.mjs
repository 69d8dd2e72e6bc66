// `npm start` and `npm run demo`: installs and builds when needed, then serves in this process, so that signals reach the server.
import { buildIfNeeded, installIfNeeded } from "./prepare.mjs";

installIfNeeded();
buildIfNeeded();

await import("../bin/countersign.js");
