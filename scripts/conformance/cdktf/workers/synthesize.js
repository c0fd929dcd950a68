// Runs `main.ts` in each folder listed on standard input, and prints each one's error, or null.
// One process serves them all, because loading the library costs more than a synthesis.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(`${process.argv[2]}/`);
require("tsx/cjs");

const errors = JSON.parse(readFileSync(0, "utf8")).map((dir) => {
  try {
    process.chdir(dir);
    require(`${dir}/main.ts`);
    return null;
  } catch (error) {
    return String(error);
  }
});
console.log(JSON.stringify(errors));
