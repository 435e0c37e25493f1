import { type ComponentType, type ReactNode, useEffect, useState } from "react";

/** Loads a module's default export when first drawn. React's own `lazy` holds a loaded part back for 300 ms. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): ComponentType<Props> {
  let loaded: ComponentType<Props> | undefined;
  return function Lazy(props: Props): ReactNode {
    const [Loaded, setLoaded] = useState(() => loaded);
    useEffect(() => {
      if (Loaded) return;
      void load().then((module) => {
        loaded = module.default;
        setLoaded(() => module.default);
      });
    }, [Loaded]);
    return Loaded ? <Loaded {...props} /> : <span hidden data-loading />;
  };
}
