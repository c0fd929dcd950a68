import type { ReactNode } from "react";
import { retrySchemas, useSchemaStatus } from "../state/schemas";
import { Banner } from "../ui/Banner";
import { Button } from "../ui/Button";

export function SchemaBanner(): ReactNode {
  const failure = useSchemaStatus((status) => status.failure);
  if (failure === undefined) return null;
  return (
    <Banner
      tone="warning"
      flush
      actions={
        <Button size="sm" onClick={retrySchemas}>
          Try again
        </Button>
      }
    >
      <strong>A provider's schema didn't load,</strong> so some blocks have no form and are not checked.{" "}
      {failure}
    </Banner>
  );
}
