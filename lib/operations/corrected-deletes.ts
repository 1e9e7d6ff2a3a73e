// A destroy deletes from what is recorded, and a Command's recorded `delete` may be the very reason that it fails.
import type { Source } from "../engine/source.ts";
import { equal } from "../model/equality.ts";
import type { Emit } from "../model/events.ts";
import type { ResourceState, StackState } from "../model/resource.ts";
import { COMMAND_TYPE, type Urn } from "../model/urn.ts";
import { containsUnknown, type PropertyMap } from "../model/value.ts";

/** Notes the Commands that a source declares, so that a destroy can use the `delete` that the program now gives. */
export class CorrectedDeletes {
  readonly source: Source;
  readonly #emit: Emit;
  readonly #declared = new Map<Urn, PropertyMap>();

  constructor(source: Source, emit: Emit) {
    this.#emit = emit;
    const declared = this.#declared;
    this.source = {
      ...source,
      run(options) {
        const running = source.run(options);
        return {
          ...running,
          async *[Symbol.asyncIterator]() {
            for await (const each of running) {
              if (each.kind === "goal" && each.goal.type === COMMAND_TYPE)
                declared.set(each.goal.urn, each.goal.inputs);
              yield each;
            }
          },
        };
      },
    };
  }

  /** Says, beside the plan, which `delete` each changed Command will run. */
  announce(state: StackState): void {
    this.applyTo(state, this.#emit);
  }

  /** Where another input differs too, the program's `delete` may be meant for another object, and is not used. */
  applyTo(state: StackState, emit: Emit = () => {}): StackState {
    const correct = (record: ResourceState): ResourceState => {
      const { urn, retired, inputs: recorded } = record;
      const inputs = retired ? undefined : this.#declared.get(urn);
      if (!inputs || equal(inputs.delete ?? null, recorded.delete ?? null)) return record;
      const others = Object.keys({ ...recorded, ...inputs }).filter(
        (name) => name !== "delete" && !equal(inputs[name] ?? null, recorded[name] ?? null),
      );
      if (others.length > 0 || containsUnknown(inputs)) {
        const why = others.length > 0 ? `its ${others.join(" and ")} changed too` : "the new one is not known";
        emit({ event: "log", severity: "warning", urn, message: `its recorded delete command is used, since ${why}` });
        return record;
      }
      const { delete: _old, ...kept } = recorded;
      const command = inputs.delete ?? undefined;
      const message =
        command === undefined
          ? "the program no longer gives it a delete command, so none is run"
          : "the program's new delete command is used";
      emit({ event: "log", severity: "warning", urn, message });
      return { ...record, inputs: command === undefined ? kept : { ...kept, delete: command } };
    };
    return this.#declared.size === 0 ? state : { ...state, resources: state.resources.map(correct) };
  }
}
