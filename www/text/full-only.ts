/** The activities and lessons that the small embed is built without. There, importing one gives `null`. */
import names from "./full-only.json";
import type { Reader } from "./reading.js";

const NAMES: unknown[] = [...names.activities, ...names.lessons];

export const isFullOnly = (name: unknown): boolean => NAMES.includes(name);

/** The entries of a list that this script has. */
export const inThisScript = <T>(all: T[]): T[] => all.filter((one) => one !== null);

/** Says where to find a name that `read` does not know, if the full script does. */
export const orInFullScript =
  <T>(read: Reader<T>): Reader<T> =>
  (value, field) => {
    try {
      return read(value, field);
    } catch (cause) {
      if (!isFullOnly(value)) throw cause;
      throw new Error(`${field} is "${String(value)}", which needs margin-lab.full.js in place of the embed`, {
        cause,
      });
    }
  };
