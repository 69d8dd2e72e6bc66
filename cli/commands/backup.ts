import type { Command } from "commander";

const HELP = `
It reads the database that DATABASE_URL or COUNTERSIGN_DATA_DIR names, as of one moment. Postgres can be read while
servers run. The embedded database belongs to its server, so while that runs use --from.

Examples:
  DATABASE_URL=postgresql://user:password@host/countersign countersign backup monday.gz
  COUNTERSIGN_TOKEN=… countersign backup monday.gz --from https://contracts.example.com`;

export function backup(program: Command): void {
  program
    .command("backup")
    .description("Write the whole registry to one file.")
    .argument("<file>", "the file to write")
    .option("--from <url>", "ask a running server, with an admin's token in COUNTERSIGN_TOKEN")
    .addHelpText("after", HELP)
    .action(async (file: string, { from }: { from?: string }) => {
      const { dumpDatabase, saveBackup } = await import("@/lib/server/backup/files");
      const { downloadBackup } = await import("../registry/download-backup");
      console.log(
        await saveBackup(file, (target) => (from ? downloadBackup(from, target) : dumpDatabase(process.env, target))),
      );
    });
}
