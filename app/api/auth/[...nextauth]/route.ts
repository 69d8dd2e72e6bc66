export { serveAuth as GET, serveAuth as POST } from "@/lib/auth/route";
