import { serveOperation } from "@/lib/server/http/rest";

export { serveOperation as DELETE, serveOperation as GET, serveOperation as POST, serveOperation as PUT };
