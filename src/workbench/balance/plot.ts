/** This file is imported on demand, so that the chart library is set up only when there is a chart to draw. */
export { areaY, barX, dot, lineY, plot, rectY, ruleX, ruleY } from "@observablehq/plot";
