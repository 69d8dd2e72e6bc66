// `npm run pack:cli [-- FILE]`: the command line alone, for a producer's pipeline.
import { packCli } from "@/cli/ci/pack";

const [file = "dist/countersign-cli.tgz"] = process.argv.slice(2);
packCli(file);
console.log(file);
