/** The built-in lessons, in the order in which they are best taken. They are read like any other. */
import coreSets from "./library/core-sets.json";
import kernels from "./library/kernels.json";
import orderedClasses from "./library/ordered-classes.json";
import slack from "./library/slack.json";
import spans from "./library/spans.json";
import supportVectors from "./library/support-vectors.json";
import widestMargin from "./library/widest-margin.json";

export const BUILT_IN_LESSONS = [widestMargin, supportVectors, slack, orderedClasses, kernels, spans, coreSets];
