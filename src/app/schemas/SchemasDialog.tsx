import { FileUp, Trash2 } from "lucide-react";
import { type ChangeEvent, type ReactNode, useRef } from "react";
import { counted } from "../../terraform/wording";
import { useStore } from "../state/store";
import { Banner } from "../ui/Banner";
import { Button, IconButton } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { recordName, type SchemaRecord } from "../schema-store/records";
import styles from "./SchemasDialog.module.css";
import { closeSchemasDialog, useUserSchemas } from "../schema-store/status";
import { loadUserSchema, removeUserSchema } from "./user-schemas";

function LoadedSchema({ record }: { readonly record: SchemaRecord }): ReactNode {
  const { source, version, resources, dataSources, fileName } = record;
  const replacesBundled = useStore(({ schemas }) =>
    schemas.catalog?.some((listing) => listing.source === source && listing.origin === "bundled"),
  );
  return (
    <li className={styles.row}>
      <div className={styles.text}>
        <div className={styles.source}>{recordName(record)}</div>
        <div className={styles.detail}>
          {counted(resources, "resource")} and {counted(dataSources, "data source")}, from {fileName}.
          {version !== undefined && " It is used in every project that locks this version."}
          {version === undefined &&
            replacesBundled &&
            " It replaces the bundled schemas, and their rules for values, in every project."}
        </div>
      </div>
      <IconButton
        icon={Trash2}
        label={`Remove ${recordName(record)}`}
        onClick={() => void removeUserSchema(record)}
      />
    </li>
  );
}

function loadChosen({ target }: ChangeEvent<HTMLInputElement>): void {
  for (const file of target.files ?? []) void loadUserSchema(file, file.name);
  // So that the same file can be chosen again.
  target.value = "";
}

export function SchemasDialog(): ReactNode {
  const { records, reading, refusals } = useUserSchemas();
  const input = useRef<HTMLInputElement>(null);
  return (
    <Dialog
      size="md"
      title="Provider schemas"
      description="A schema, kept in this browser, gives any provider its forms and checks."
      onClose={closeSchemasDialog}
      footer={
        <Button
          variant="primary"
          icon={FileUp}
          disabled={reading !== undefined}
          onClick={() => input.current?.click()}
        >
          Choose a schema file
        </Button>
      }
    >
      <div className={styles.stack}>
        <p className={styles.detail}>
          Run this in an initialised folder, then choose the file or drop it on the page:
        </p>
        <code className={styles.command}>terraform providers schema -json &gt; schema.json</code>
        {refusals.map((refusal, index) => (
          <Banner key={index} tone="danger">
            {refusal}
          </Banner>
        ))}
        {reading && (
          <div className={styles.row}>
            <label className={styles.text}>
              {reading.text}
              <progress className={styles.progress} value={reading.share} />
            </label>
            <Button size="sm" onClick={reading.cancel}>
              Cancel
            </Button>
          </div>
        )}
        {records.length > 0 && (
          <ul className={styles.stack} aria-label="Loaded schemas">
            {records.map((record) => (
              <LoadedSchema key={recordName(record)} record={record} />
            ))}
          </ul>
        )}
      </div>
      <input ref={input} type="file" hidden multiple onChange={loadChosen} />
    </Dialog>
  );
}
