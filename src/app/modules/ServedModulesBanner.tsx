import { lazy, type ReactNode, Suspense } from "react";
import { useStorage } from "../storage/state/status";

// Only a served folder needs it. If it can't be fetched the server has stopped, which has a banner of its own.
const Banner = lazy(() =>
  import("./GetModules").then(
    ({ GetModulesBanner }) => ({ default: GetModulesBanner }),
    () => ({ default: (): ReactNode => null }),
  ),
);

export function ServedModulesBanner(): ReactNode {
  const isServed = useStorage((state) => state.folder !== undefined);
  return <Suspense>{isServed && <Banner />}</Suspense>;
}
