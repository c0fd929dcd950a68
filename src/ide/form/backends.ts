import { body, optional } from "../../terraform/language/build";
import type { ArgumentSchema, BodySchema } from "../../terraform/language/types";

const text = (description: string): ArgumentSchema => optional("string", description, { syntax: "constant" });
const flag = (description: string): ArgumentSchema => optional("bool", description, { syntax: "constant" });

function backend(description: string, attributes: Readonly<Record<string, ArgumentSchema>>): BodySchema {
  return body(attributes, {}, { open: true, description });
}

/**
 * Terraform prints no schema for its backends, so these list the usual settings and allow any other.
 * None is required, since `init -backend-config` may give it.
 */
export const BACKENDS: ReadonlyMap<string, BodySchema> = new Map(
  Object.entries({
    local: backend("A file on this machine", { path: text("The state file, relative to the module.") }),
    s3: backend("An Amazon S3 bucket", {
      bucket: text("The bucket's name."),
      key: text("The state file's path in the bucket."),
      region: text("The bucket's region."),
      encrypt: flag("Encrypt the state file on the server."),
      use_lockfile: flag("Lock the state with a file beside it."),
    }),
    gcs: backend("A Google Cloud Storage bucket", {
      bucket: text("The bucket's name."),
      prefix: text("The folder in the bucket that holds the state."),
    }),
    azurerm: backend("An Azure Storage container", {
      resource_group_name: text("The storage account's resource group."),
      storage_account_name: text("The storage account."),
      container_name: text("The container in that account."),
      key: text("The name of the blob that holds the state."),
    }),
    http: backend("A REST service", {
      address: text("Where the state is read and written."),
      lock_address: text("Where the state is locked."),
      unlock_address: text("Where the state is unlocked."),
    }),
    consul: backend("Consul's key-value store", {
      address: text("The host and port of a Consul agent."),
      path: text("The key that holds the state."),
    }),
    kubernetes: backend("A Kubernetes secret", {
      secret_suffix: text("Ends the secret's name."),
      namespace: text("The secret's namespace."),
      config_path: text("The kubeconfig file."),
    }),
    pg: backend("A PostgreSQL database", { schema_name: text("The schema that holds the state.") }),
    remote: backend("HCP Terraform or Terraform Enterprise", {
      hostname: text("The service's host."),
      organization: text("The organization that owns the workspaces."),
    }),
  }),
);
