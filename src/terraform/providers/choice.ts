import { packKey } from "../../schema/store";
import type { Catalog, PackId, ProviderListing } from "../../schema/types";
import { compareVersions, nearestVersion, satisfies } from "../../schema/versions";
import { memoize } from "../cache";
import { moduleTree } from "../module-tree";
import { joinPath } from "../paths";
import type { Module, Project } from "../types";
import { impliedRequirement, joinConstraints, lockedVersions, requirementsOf } from "./requirements";

/** Which schema stands for a provider. Equal choices are the same object, so it can key a cache. */
export interface ProviderChoice {
  readonly name: string;
  readonly source: string;
  /** Those of all the modules that Terraform would initialise together. */
  readonly constraint: string;
  readonly locked: string | undefined;
  /** Absent when there is no schema for any version of the provider. */
  readonly pack: PackId | undefined;
  /**
   * `exact`: the locked version, or a schema that the user loaded. `allowed`: the newest that the
   * constraint allows. `other`: the nearest, since there is no schema for the version asked for.
   * `borrowed`: another provider's, as `google-beta` borrows google's.
   */
  readonly fit: "exact" | "allowed" | "other" | "borrowed";
  /**
   * Other versions whose types and arguments may be the right ones: older ones that an open range
   * allows too, then a newer one where the range reaches past `pack`. None with a lock file.
   */
  readonly alternatives: readonly PackId[];
}

/** Providers without a schema of their own, and whose schema is used for each. */
const SUBSTITUTES = new Map([["hashicorp/google-beta", "hashicorp/google"]]);

/** Releases after which their major version had no other. */
const FINAL_RELEASES = new Set(["hashicorp/aws@4.67.0", "hashicorp/aws@5.100.0"]);

const internedChoices = memoize((_: Catalog) => new Map<string, ProviderChoice>());
const cachedChoices = memoize((_: Project) =>
  memoize((_: Catalog) => memoize((_: Module) => new Map<string, ProviderChoice>())),
);
const topTree = memoize((project: Project) => new Set(moduleTree(project, project.module(""))));

/**
 * `root` is the module in which Terraform is run, whose lock file and constraints decide. By default that
 * is the project's top folder if it calls `module`, and else `module` itself.
 */
export function chooseProvider(
  project: Project,
  module: Module,
  name: string,
  catalog: Catalog,
  root = topTree(project).has(module) ? project.module("") : module,
): ProviderChoice {
  const { source } = requirementsOf(module).get(name) ?? impliedRequirement(name);
  const cache = cachedChoices(project)(catalog)(root);
  const key = `${name} ${source}`;
  const choice = cache.get(key) ?? intern(catalog, computeChoice(project, root, { name, source }, catalog));
  cache.set(key, choice);
  return choice;
}

/** These gain types and arguments with every release, and have many a year. */
const FAST_GROWING = new Set(
  ["aws", "azurerm", "google", "kubernetes", "helm", "azuread"].map((name) => `hashicorp/${name}`),
);

/** Whether `terraform init` may install a later release than any bundled one, with names that no schema here has. */
export function allowsNewerRelease({ pack, fit, constraint, alternatives }: ProviderChoice): boolean {
  if (!pack || fit !== "allowed" || !FAST_GROWING.has(pack.source) || FINAL_RELEASES.has(packKey(pack)))
    return false;
  if (alternatives.some(({ version }) => compareVersions(version, pack.version) > 0)) return false;
  const [major = 0, minor = 0] = pack.version.split(".").map(Number);
  return satisfies(`${major}.${minor + 1}.0`, constraint);
}

/** A schema that the user loaded comes before the bundled ones. */
export function listingOf(catalog: Catalog, source: string): ProviderListing | undefined {
  const listings = catalog.filter((listing) => listing.source === source);
  return listings.find((listing) => listing.origin === "user") ?? listings[0];
}

function intern(catalog: Catalog, choice: ProviderChoice): ProviderChoice {
  const choices = internedChoices(catalog);
  const key = JSON.stringify(choice);
  if (!choices.has(key)) choices.set(key, choice);
  return choices.get(key) ?? choice;
}

function computeChoice(
  project: Project,
  root: Module,
  { name, source }: Pick<ProviderChoice, "name" | "source">,
  catalog: Catalog,
): ProviderChoice {
  const constraint = joinConstraints(
    moduleTree(project, root).flatMap((member) =>
      [...requirementsOf(member).values()].flatMap((other) =>
        other.source === source ? [other.constraint] : [],
      ),
    ),
  );
  const lockFile = project.files.get(joinPath(root.dir, ".terraform.lock.hcl"));
  const recorded = lockFile === undefined ? undefined : lockedVersions(lockFile).get(source);
  // A lock that the constraint rules out is stale: `terraform init -upgrade` must replace it first.
  const locked = recorded !== undefined && satisfies(recorded, constraint) ? recorded : undefined;
  const requested = { name, source, constraint, locked };

  const own = listingOf(catalog, source);
  const listing = own ?? listingOf(catalog, SUBSTITUTES.get(source) ?? "");
  if (!listing) return { ...requested, pack: undefined, fit: "other", alternatives: [] };
  const { versions, fit } = pickVersions(listing, constraint, locked);
  const [pack, ...alternatives] = versions.map((version) => ({ source: listing.source, version }));
  return { ...requested, pack, fit: own ? fit : "borrowed", alternatives };
}

function pickVersions(
  listing: ProviderListing,
  constraint: string,
  locked: string | undefined,
): { versions: string[]; fit: ProviderChoice["fit"] } {
  const { versions, origin } = listing;
  if (origin !== "bundled") return { versions: versions.slice(0, 1), fit: "exact" };
  if (locked !== undefined)
    return versions.includes(locked) || listing.installed?.includes(locked)
      ? { versions: [locked], fit: "exact" }
      : { versions: [nearestVersion(versions, locked)], fit: "other" };
  const allowed = versions.filter((version) => satisfies(version, constraint));
  if (allowed.length > 0)
    return { versions: [...allowed, ...successorOf(listing, allowed[0] ?? "", constraint)], fit: "allowed" };
  const named = constraint
    .split(",")
    .flatMap((clause) => (/^\s*(<|!=)/.test(clause) ? [] : (/\d[\d.]*/.exec(clause) ?? [])));
  return { versions: [nearestVersion(versions, named.sort(compareVersions).at(-1) ?? "0")], fit: "other" };
}

/** `~> 3.0` installs a later 3.x than the bundled one, and what that added shows in the next bundled version. */
function successorOf({ source, versions }: ProviderListing, version: string, constraint: string): string[] {
  const reachesFurther =
    satisfies(`${Number.parseInt(version, 10)}.9999.0`, constraint) &&
    !FINAL_RELEASES.has(packKey({ source, version }));
  return reachesFurther ? versions.slice(0, versions.indexOf(version)).slice(-1) : [];
}
