import type { Command } from "commander";

const HELP = `
It fills the database that DATABASE_URL or COUNTERSIGN_DATA_DIR names, which must be empty. A backup of the embedded
database restores into Postgres, and the other way round.

Examples:
  COUNTERSIGN_DATA_DIR=/var/lib/countersign countersign restore monday.gz
  DATABASE_URL=postgresql://user:password@host/countersign countersign restore monday.gz`;

export function restore(program: Command): void {
  program
    .command("restore")
    .description("Load a backup into an empty database.")
    .argument("<file>", "a file from `countersign backup`")
    .addHelpText("after", HELP)
    .action(async (file: string) => {
      const { restoreBackup } = await import("@/lib/server/backup/files");
      console.log(await restoreBackup(file, process.env));
    });
}
