/** What a session is asked for, and the numbers that it gives back, generated from `src/lab/`. */
export type * from "../../build/types.js";
