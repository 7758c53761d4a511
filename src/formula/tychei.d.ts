declare module "seedrandom/lib/tychei.js" {
  type Generator = import("./dice.js").Generator;
  export default function tychei(seed: string, options: { state: true | ReturnType<Generator["state"]> }): Generator;
}
