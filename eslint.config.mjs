import js from "@eslint/js";
import { defineConfig } from "eslint/config";
import tseslint from "typescript-eslint";

const pure = [
  "monitoring",
  "validator",
  "contract",
  "formats",
  "edit",
  "changes",
  "compatibility",
  "gate",
  "glossary",
  "lineage",
  "quality",
  "api",
];
const server = ["engines", "registry", "notify", "auth", "jobs", "db", "server", "mcp", "demo", "generated"];
const tests = ["**/*.test.{ts,tsx}", "e2e/**", "test/**"];

const folders = (names) => `^(@/lib/|(\\.\\./)+(lib/)?)(${names.join("|")})(/|$)`;
const forbid = (...patterns) => ({ "@typescript-eslint/no-restricted-imports": ["error", { patterns }] });
const doors = { regex: "^@/(app|components|cli)/", message: "lib/ knows nothing of its doors." };
const prisma = { regex: `${folders(["db", "generated"])}|^@prisma/`, message: "Call a use case in lib/registry." };

export default defineConfig(
  { ignores: [".next/", "dist/", "lib/generated/", "next-env.d.ts", "test-results/", ".countersign*/", ".cache/"] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    rules: {
      eqeqeq: "error",
      // The type checker finds these in source; scripts and tests find them by running.
      "no-undef": "off",
      "@typescript-eslint/no-unused-vars": ["error", { ignoreRestSiblings: true, argsIgnorePattern: "^_" }],
    },
  },
  {
    files: ["**/*.{ts,tsx}"],
    ignores: tests,
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-floating-promises": "error",
      "@typescript-eslint/await-thenable": "error",
      "@typescript-eslint/explicit-module-boundary-types": "error",
    },
  },
  { files: tests, rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  { files: ["bin/**"], rules: { "@typescript-eslint/no-require-imports": "off" } },
  { files: ["lib/**"], ignores: tests, rules: forbid(doors) },
  {
    files: pure.map((name) => `lib/${name}/**`),
    ignores: tests,
    rules: forbid(doors, {
      regex: `${folders(server)}|^(node:|next|react|pg$|@prisma/)`,
      message: "Pure code has no database, network, file system or framework.",
    }),
  },
  { files: ["app/**", "components/**"], ignores: tests, rules: forbid(prisma) },
  {
    files: ["cli/**"],
    ignores: tests,
    rules: forbid(prisma, { regex: "/lib/(registry|auth)(/|$)", message: "The CLI reaches the registry over HTTP." }),
  },
);
