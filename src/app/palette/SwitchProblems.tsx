import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import {
  type NewProblem,
  newProblems,
  schemasToCompare,
  withVersion,
} from "../../ide/palette/version-switch";
import type { PackId } from "../../schema/types";
import { counted } from "../../terraform/wording";
import { ensureSchemas } from "../state/schemas";
import { useStore } from "../state/store";
import { Banner } from "../ui/Banner";
import { Spinner } from "../ui/Spinner";
import styles from "./Palette.module.css";

const MAX_LISTED = 50;

async function checkSwitch(pack: PackId): Promise<NewProblem[]> {
  const before = useStore.getState();
  const switched = withVersion(before, pack);
  await ensureSchemas((schemas) => schemasToCompare([before, switched], schemas));
  return newProblems(before, switched, useStore.getState().schemas);
}

/** Lists what would stop working if the open module used another version of a provider. */
export function SwitchProblems({ pack }: { readonly pack: PackId }): ReactNode {
  const { data: problems, isError } = useQuery({
    queryKey: ["version switch", pack],
    queryFn: () => checkSwitch(pack),
    retry: false,
    gcTime: 0,
  });
  if (isError)
    return <Banner tone="warning">Your blocks could not be checked against {pack.version}.</Banner>;
  if (!problems) return <Spinner label={`Checking your blocks against ${pack.version}…`} />;
  if (problems.length === 0) return <Banner>Your blocks have no new problems with {pack.version}.</Banner>;
  return (
    <Banner tone="warning">
      <strong>Switching causes {counted(problems.length, "new problem")}:</strong>
      <ul className={styles.problems}>
        {problems.slice(0, MAX_LISTED).map(({ place, detail }, index) => (
          <li key={index}>
            <code>{place}</code>
            <p>{detail}</p>
          </li>
        ))}
        {problems.length > MAX_LISTED && <li>and {problems.length - MAX_LISTED} more</li>}
      </ul>
    </Banner>
  );
}
