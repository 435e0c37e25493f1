import { type ComponentType, type ReactNode, useEffect, useState } from "react";

type LazyComponent<Props> = ((props: Props) => ReactNode) & { preload: () => Promise<void> };

/** Loads a module's default export when first drawn. React's own `lazy` holds a loaded part back for 300 ms. */
export function lazy<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
): LazyComponent<Props> {
  let loaded: ComponentType<Props> | undefined;
  async function preload(): Promise<void> {
    loaded ??= (await load()).default;
  }
  function Lazy(props: Props): ReactNode {
    const [Loaded, setLoaded] = useState(() => loaded);
    useEffect(() => {
      if (!Loaded) void preload().then(() => setLoaded(() => loaded));
    }, [Loaded]);
    return Loaded ? <Loaded {...props} /> : <span hidden data-loading />;
  }
  return Object.assign(Lazy, { preload });
}
