import { expect, onTestFinished, test } from "vitest";
import { runProcess } from "../scripts/toolchain/process";
import { temporaryFolder } from "./support/folder";
import { PROGRAM } from "./support/groundplan";

test.skipIf(process.platform === "win32")(
  "a piped schema is read up to the limit, and no further",
  async () => {
    const cwd = temporaryFolder({ "main.tf": "" }, onTestFinished);
    const validate = (source: string) =>
      runProcess(
        "sh",
        ["-c", `{ ${source}; } | "$0" "$1" validate --schema /dev/stdin`, process.execPath, PROGRAM],
        { cwd },
      );
    expect((await validate(`echo '{"provider_schemas":{"acme/a":{}}}'`)).status).toBe(0);

    const { status, stderr } = await validate("head -c 400000000 /dev/zero && echo read to the end >&2");
    expect(status).toBe(2);
    expect(stderr).toContain("larger than 300 MB");
    expect(stderr).not.toContain("read to the end");
  },
);
