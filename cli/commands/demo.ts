import type { Command } from "commander";

const HELP = `
The demo never touches your own data: it reads no setting but PORT, HOST and COUNTERSIGN_URL.
Delete its directory to start it afresh.

Examples:
  countersign demo
  PORT=8080 countersign demo --dir fernwhistle`;

export function demo(program: Command): void {
  program
    .command("demo")
    .description("Run a registry that holds a fictional company.")
    .option("--dir <directory>", "where it keeps its data", ".countersign-demo")
    .addHelpText("after", HELP)
    .action(async ({ dir }: { dir: string }) => {
      const { PORT, HOST, COUNTERSIGN_URL } = process.env;
      const server = await import("@/lib/server/serve");
      await server.serve({ demo: true, environment: { PORT, HOST, COUNTERSIGN_URL, COUNTERSIGN_DATA_DIR: dir } });
    });
}
