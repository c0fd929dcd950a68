import { timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { CONTENT_SECURITY_POLICY } from "../../io/content-security-policy";
import { TOKEN_PARAMETER } from "../../io/folder-protocol";

export const SECURITY_HEADERS = new Map([
  ["Content-Security-Policy", `${CONTENT_SECURITY_POLICY}; frame-ancestors 'none'`],
  ["Cross-Origin-Opener-Policy", "same-origin"],
  ["Cross-Origin-Resource-Policy", "same-origin"],
  // The token is in the page's address, and must not follow a link to the documentation.
  ["Referrer-Policy", "same-origin"],
  ["X-Content-Type-Options", "nosniff"],
]);

export class HttpError extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Refuses a page of another site, even one whose name has been made to resolve to this machine. */
export function checkHostAndOrigin(request: IncomingMessage): void {
  const { host = "", origin } = request.headers;
  const match = /^(?:127\.0\.0\.1|localhost)(?::(\d+))?$/i.exec(host);
  if (!match || Number(match[1] ?? 80) !== request.socket.localPort) {
    throw new HttpError(403, "Groundplan answers only at the address that it printed.");
  }
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new HttpError(403, "Groundplan answers only its own page.");
  }
}

export function checkToken(url: URL, token: string): void {
  const given = Buffer.from(url.searchParams.get(TOKEN_PARAMETER) ?? "");
  const expected = Buffer.from(token);
  if (given.length === expected.length && timingSafeEqual(given, expected)) return;
  throw new HttpError(
    401,
    "Open the address that groundplan printed in the terminal: it changes with each start.\n" +
      "Any edits that you had not saved will be there.",
  );
}
