export { getContract as GET, putContract as PUT } from "@/lib/server/datacontract-cli";
