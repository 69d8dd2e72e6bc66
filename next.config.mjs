/** @type {import("next").NextConfig} */
export default {
  // `npm run typecheck` covers the whole project, so the build need not check part of it again.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["@electric-sql/pglite", "@duckdb/node-api", "@polyglot-sql/sdk", "mysql2", "prom-client"],
  outputFileTracingRoot: import.meta.dirname,
  images: { unoptimized: true },
  poweredByHeader: false,
  devIndicators: false,
};
