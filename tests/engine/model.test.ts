/**
 * Random programs, edits, options and faults, against a cloud with physical names, creates that overwrite, and objects
 * in use. The program may also change between a plan and its apply. The invariants:
 *
 *  1. Each change is in an approved plan, with the values that the plan showed, and its intent is durable first.
 *  2. After a success, all that is declared exists.
 *  3. Nothing with unchanged known inputs is replaced, and nothing that is declared, protected or retained is deleted.
 *  4. No object is deleted while another is made from it, unless the plan said that the other stays.
 *  5. An object that is replaced create-first is deleted only once its replacement exists.
 *  6. A program that fails has deleted only what the plan put before another step.
 *  7. Each object is recorded, retained or listed as interrupted, and the journal alone gives the same state.
 *  8. Each declaration is answered once, each provider is closed, and the limit on calls holds.
 *  9. Whatever has happened, a run without faults finishes, the next plan is empty, and a destroy leaves nothing.
 */
import { test } from "bun:test";
import fc from "fast-check";
import { play } from "./play.ts";
import { scenario } from "./random-program.ts";

const numRuns = Number(process.env.CAIRN_MODEL_RUNS ?? 500);
const seed = Number(process.env.CAIRN_MODEL_SEED ?? 20261225);

test("random programs, edits and faults keep every promise of the engine", async () => {
  await fc.assert(fc.asyncProperty(scenario, play), { numRuns, seed, includeErrorInReport: true });
}, 3_600_000);
