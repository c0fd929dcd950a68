import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    tags: [{ name: "slow", description: "Left out of `npm test`, and run by `npm run test:slow`." }],
    projects: [
      {
        test: {
          name: "unit",
          include: ["src/**/*.test.ts", "scripts/**/*.test.ts"],
          testTimeout: 60_000,
          // Loading the source afresh for each file would take longer than the tests do.
          isolate: false,
        },
      },
      // These run real programs: Terraform, providers, cdktf, npm and the built command line.
      { test: { name: "real", include: ["tests/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
