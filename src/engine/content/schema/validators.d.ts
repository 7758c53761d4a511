/** `npm run build` compiles schemas/ to validators.js. */
import type { ValidateFunction } from "ajv";

export const game: ValidateFunction;
export const mod: ValidateFunction;
export const scenario: ValidateFunction;
