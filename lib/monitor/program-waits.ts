import type { Services } from "../engine/source.ts";
import type { Emit } from "../model/events.ts";
import { shortType } from "../model/urn.ts";
import { QUIET_MS, Waits, watchSilence } from "../os/waits.ts";
import type { Callbacks } from "../rpc/messages.ts";
import type { Declarations } from "./declarations.ts";

/** A program on the embedded SDK gets to explain its own silence first. */
const SILENCE_MS = QUIET_MS + 3000;

/** Says what one run of a program keeps the engine waiting for: a hook, a transform, or its own end. */
export class ProgramWaits implements Disposable {
  readonly #emit: Emit;
  readonly #waits: Waits;
  #silence: Disposable | undefined;
  #calls = 0;
  #openCalls = 0;

  constructor(emit: Emit) {
    this.#emit = emit;
    this.#waits = new Waits(emit);
  }

  /** The program's log, in which a line is a sign of life. */
  readonly emit: Emit = (event) => {
    this.#calls++;
    this.#emit(event);
  };

  /** While one of these is under way, it is the program that waits. */
  services(services: Services): Services {
    return {
      ...services,
      resource: (urn) => services.resource(urn),
      invoke: (request) => this.#serving(services.invoke(request)),
      withProvider: (pkg, choice, use) => this.#serving(services.withProvider(pkg, choice, use)),
    };
  }

  callbacks(program: Callbacks): Callbacks {
    const during = this.#waits.during.bind(this.#waits);
    const on = ({ type, name }: { type: string; name: string }): string => `${shortType(type)} ${JSON.stringify(name)}`;
    return {
      ...program,
      transform: (callback, request) =>
        during(() => `a transform of ${on(request)}`, program.transform(callback, request)),
      transformInvoke: (callback, request) =>
        during(() => `a transform of the call ${request.token}`, program.transformInvoke(callback, request)),
    };
  }

  hook<T>(what: () => string, running: Promise<T>): Promise<T> {
    return this.#waits.during(what, running);
  }

  watch(declarations: Declarations): void {
    const isExplained = (): boolean => declarations.ended || declarations.open + this.#openCalls + this.#waits.size > 0;
    const activity = (): number | undefined => (isExplained() ? undefined : declarations.count + this.#calls);
    this.#silence = watchSilence(SILENCE_MS, activity, (seconds) => {
      const message = `still waiting for the program, which has been silent for ${seconds}s: it computes, or a timer, connection or process keeps it running`;
      this.#emit({ event: "log", severity: "info", message });
    });
  }

  [Symbol.dispose](): void {
    this.#silence?.[Symbol.dispose]();
    this.#waits.clear();
  }

  #serving<T>(work: Promise<T>): Promise<T> {
    this.#calls++;
    this.#openCalls++;
    return work.finally(() => this.#openCalls--);
  }
}
