import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Page } from "../../tools/simulate/wording/page-parts.js";

/** These are a card's padding and border, and the width from which the report's style puts two cards in a row. */
const [FRAME, TWO_CARDS] = [30, 760];

interface Props<Result> {
  readonly result: Result;
  readonly partsOf: (page: Page, result: Result) => HTMLElement[];
}

/** Shows a report's cards. Charts are drawn at the size that they are shown, so that their text is as large as the page's. */
export function Charts<Result>({ result, partsOf }: Props<Result>): VNode {
  const holder = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = holder.current;
    let drawnAt = 0;
    const draw = async (): Promise<void> => {
      const plot = await import("./plot.js");
      const width = element?.clientWidth ?? 0;
      if (width === 0 || Math.abs(width - drawnAt) < 40) return;
      drawnAt = width;
      const widths = { usual: (width < TWO_CARDS ? width : width / 2) - FRAME, wide: width - FRAME };
      element?.replaceChildren(...partsOf(new Page(plot, document, widths), result));
    };
    const observer = new ResizeObserver(() => requestAnimationFrame(draw));
    if (element) observer.observe(element);
    return () => observer.disconnect();
  }, [result, partsOf]);
  return <div ref={holder} />;
}
