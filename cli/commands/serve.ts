import type { Command } from "commander";

const HELP = `
Settings come from the environment; docs/running.md lists them all.

Examples:
  countersign serve
  PORT=8080 COUNTERSIGN_DATA_DIR=/var/lib/countersign countersign serve
  DATABASE_URL=postgresql://user:password@host/countersign countersign serve`;

export function serve(program: Command): void {
  program
    .command("serve")
    .description("Run the registry until it is stopped.")
    .option("--dev", "compile pages as they are edited (in a checkout)")
    .addHelpText("after", HELP)
    .action(async ({ dev = false }: { dev?: boolean }) => {
      const server = await import("@/lib/server/serve");
      await server.serve({ development: dev });
    });
}
