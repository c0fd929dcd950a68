/** In a module of its own, so that they load together, and only once one is chosen. */
export const TEMPLATE_TEXTS = import.meta.glob<string>("/templates/*/*.tf", {
  query: "?raw",
  import: "default",
  eager: true,
});
