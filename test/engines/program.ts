import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** Starts a throw-away server, waits until `isReady`, and returns what ends it and removes its directory. */
export async function startProgram(
  [program, ...flags]: readonly [string, ...string[]],
  directory: string,
  isReady: () => Promise<unknown>,
): Promise<() => Promise<void>> {
  const child = spawn(program, flags, { cwd: directory, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  child.stderr.on("data", (chunk: Buffer) => (log = (log + chunk.toString()).slice(-2000)));
  const kill = (): boolean => child.kill("SIGKILL");
  process.once("exit", kill);
  while (!(await isReady().catch(() => false))) {
    if (child.exitCode !== null || child.signalCode !== null)
      throw new Error(`${program} stopped as it started:\n${log}`);
    await sleep(200);
  }
  return async () => {
    process.off("exit", kill);
    if (kill()) await once(child, "exit");
    rmSync(directory, { recursive: true, force: true });
  };
}
