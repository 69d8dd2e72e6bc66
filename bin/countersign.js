#!/usr/bin/env node
const { existsSync, readFileSync } = require("node:fs");
const { cacheFile, start } = require("./quick.js");

if (!existsSync(cacheFile)) {
  process.stderr.write("countersign: The command line is not built. Run `npm run build`.\n");
  process.exitCode = 2;
} else if (process.argv[2] === "diff") start(readFileSync(cacheFile));
else import("../dist/cli/main.js");
