import { serveSchemaRegistry as serve } from "@/lib/server/schema-registry/door";

export { serve as DELETE, serve as GET, serve as POST, serve as PUT };
