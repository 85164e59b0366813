// What a piscina thread runs.
export { doJobs as default } from "../analysis/jobs.js";
