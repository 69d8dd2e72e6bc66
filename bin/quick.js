// Node's loader for ES modules, and compiling the bundle, would each take longer than the work of a `diff`.
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { Script } = require("node:vm");

const filename = join(__dirname, "../dist/cli/quick.cjs");
exports.cacheFile = `${filename}.cache`;

/** Runs the bundle of cli/quick.ts. V8 compiles it afresh if the cache is missing or from another release. */
exports.start = (cachedData) => {
  const script = new Script(readFileSync(filename, "utf8"), { filename, cachedData });
  // Node 20 starts optimizing the YAML parser just as a small diff ends, and waits for that before it exits.
  // A cache holds the flags that it was made under, so the run that makes one leaves them alone.
  if (cachedData && process.versions.v8.startsWith("11."))
    require("node:v8").setFlagsFromString("--interrupt-budget=1500000");
  script.runInThisContext()(require);
  return script;
};
