export { serveBackup as POST } from "@/lib/server/backup/route";
