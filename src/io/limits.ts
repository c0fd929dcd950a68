import { InputError } from "./input-error";

const MB = 1024 * 1024;

export const MAX_FILE_BYTES = 10 * MB;
export const MAX_PROJECT_BYTES = 100 * MB;
export const MAX_PROJECT_FILES = 20_000;
export const MAX_SCHEMA_BYTES = 300 * MB;
export const MAX_PLAN_BYTES = 300 * MB;

export const TOO_MANY_FILES =
  "The project has more than 20,000 files, which is the limit. Open a part of it.";

export function megabytes(bytes: number): string {
  // Rounded up, so that a size just past a limit doesn't read as equal to it.
  return `${Math.ceil((bytes / MB) * 10) / 10} MB`;
}

export function oversizeReason(path: string, bytes: number): string | undefined {
  if (bytes <= MAX_FILE_BYTES) return undefined;
  return `${path} is ${megabytes(bytes)}, and the limit for one file is ${megabytes(MAX_FILE_BYTES)}.`;
}

/** Counts a project's files before they are read, and refuses the first one that passes a limit. */
export class ProjectBudget {
  #files = 0;
  #bytes = 0;

  spend(path: string, bytes: number): void {
    const oversize = oversizeReason(path, bytes);
    if (oversize) throw new InputError(oversize);
    this.spendUnread(bytes);
  }

  /** Counts a file that is left out towards the project's limits all the same. */
  spendUnread(bytes: number): void {
    this.#files += 1;
    this.#bytes += bytes;
    if (this.#files > MAX_PROJECT_FILES) throw new InputError(TOO_MANY_FILES);
    if (this.#bytes > MAX_PROJECT_BYTES) {
      throw new InputError(
        `The project is larger than ${megabytes(MAX_PROJECT_BYTES)}, which is the limit. Open a part of it.`,
      );
    }
  }
}
