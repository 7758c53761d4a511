declare module "seedrandom/lib/tychei.js" {
  export interface GeneratorState {
    a: number;
    b: number;
    c: number;
    d: number;
  }
  export interface Generator {
    (): number;
    state(): GeneratorState;
  }
  export default function tychei(seed: string, options: { state: true | GeneratorState }): Generator;
}
