export { postResults as POST } from "@/lib/server/datacontract-cli";
