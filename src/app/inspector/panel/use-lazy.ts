import { useEffect } from "react";
import { create } from "zustand";

/** Makes a hook that gives a module once it has loaded. It is for extras: a form works without them. */
function lazyHook<Loaded>(load: () => Promise<Loaded>): (needed?: boolean) => Loaded | undefined {
  const useLoaded = create<{ readonly loaded?: Loaded }>(() => ({}));
  return function useLazy(needed = true) {
    useEffect(() => {
      if (!needed || useLoaded.getState().loaded) return;
      load().then(
        (loaded) => useLoaded.setState({ loaded }),
        // The next field that needs it asks again.
        () => undefined,
      );
    }, [needed]);
    return useLoaded(({ loaded }) => (needed ? loaded : undefined));
  };
}

export const useCloudHints = lazyHook(() => import("../../../ide/hints/hints"));

export const useTrustPresets = lazyHook(() => import("../../../ide/documents/starters"));
