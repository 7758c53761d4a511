/** Types for the one algorithm that we load from seedrandom. Loading it alone keeps the others out of the bundle. */
declare module "seedrandom/lib/tychei.js" {
  /** The state that decides all later draws. The object never changes, so it can be kept without copying. */
  export interface RandomState {
    readonly a: number;
    readonly b: number;
    readonly c: number;
    readonly d: number;
  }

  export default function tychei(
    seed: string | number,
    options: { readonly state: true | RandomState },
  ): { int32(): number; state(): RandomState };
}
