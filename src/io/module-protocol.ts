/** What the page and the local server say to each other about `terraform get`. */

export const PROGRAMS = ["terraform", "tofu"] as const;

/** `GET api/programs` lists those that are on the server's PATH. */
export type Program = (typeof PROGRAMS)[number];

/** One line of the answer to `POST api/modules?dir=DIR&program=PROGRAM`. Closing the connection stops the program. */
export type GetEvent =
  | { readonly kind: "progress"; readonly line: string }
  | { readonly kind: "done" }
  | { readonly kind: "failed"; readonly output: string };
