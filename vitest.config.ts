import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    // The default leaves a core idle, which on two cores is half the machine.
    maxWorkers: "100%",
    projects: [
      { test: { name: "unit", include: ["src/**/*.test.ts", "scripts/**/*.test.ts"], testTimeout: 60_000 } },
      // These run real programs: Terraform, providers, cdktf, npm and the built command line.
      { test: { name: "real", include: ["tests/**/*.test.ts"], testTimeout: 600_000, hookTimeout: 600_000 } },
    ],
  },
});
