import { messageOf } from "../../io/input-error";

const CAUSES = new Map([
  ["EACCES", "permission is denied"],
  ["EPERM", "permission is denied"],
  ["EROFS", "the disk is read-only"],
  ["ENOSPC", "the disk is full"],
  ["EDQUOT", "the disk quota is used up"],
  ["ENOENT", "it does not exist"],
  ["ENOTDIR", "a part of its path is not a folder"],
  ["EISDIR", "a folder has that name"],
  ["ELOOP", "its symbolic links form a loop"],
  ["ENAMETOOLONG", "its name is too long"],
]);

export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && "code" in error && typeof error.code === "string" ? error.code : undefined;
}

/** Why a system call failed, as the end of a sentence. */
export function causeOf(error: unknown): string {
  return CAUSES.get(errorCode(error) ?? "") ?? messageOf(error);
}
