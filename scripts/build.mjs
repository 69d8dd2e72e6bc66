// `npm run build [-- --webpack]`: the Prisma client, the command line and the pages.
import { build } from "./prepare.mjs";

build(process.argv.slice(2));
