import { Option } from "commander";
import { READ_FORMATS } from "@/lib/formats/format";

export function fromOption(): Option {
  return new Option("--from <format>", "the input's format, if not found from its content").choices(READ_FORMATS);
}

export function formatOption(): Option {
  return new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text");
}

export function baseOption(): Option {
  return new Option(
    "--base <ref>",
    "the branch that this one merges into (default: the pull request's target, or main)",
  );
}

export function summaryOption(): Option {
  return new Option("--summary <text>", "the changelog line, in place of one in CHANGELOG.md");
}

export function teamOption(): Option {
  return new Option("--team <id>", "the team that owns a new contract (default: the token's)");
}
