import { expect, test } from "vitest";
import { contextOf } from "../../../tests/support/editing";
import { checkModule } from "../check-module";

const codesFor = (value: string) =>
  checkModule(contextOf(`locals { password = "${value}" }`)).map(({ code }) => code);

test.each([
  "CHANGE_ME",
  "changeme",
  "replace-me",
  "Replace in the console",
  "iam-auth-dummy-password",
  "YOUR_API_KEY",
  "<password>",
  "xxxxxxxx",
  "TODO",
])("%s is a placeholder", (value) => expect(codesFor(value)).toEqual([]));

test.each(["hunter2", "ChangeMe123!", "correct horse battery staple", "exchangemessages", "mastodon"])(
  "%s is a secret",
  (value) => expect(codesFor(value)).toEqual(["secret/literal"]),
);
