export { serveMetrics as GET } from "@/lib/server/metrics-route";
