/** Compares today's build with another, such as the last release, on the same work. */
import type { Row, Side, Step } from "./row.ts";
import { CAIRN } from "./workbench.ts";

const NO_SLOWER = { atMost: 1.1 };

/** The row with only its last Cairn side, which is the one that it is about, after the same side on `build`. */
export function against(build: string, row: Row): Row {
  const onBuild = ({ command, check }: Step): Step => {
    const [program, ...args] = command.argv;
    const swap = (word: string): string => (word === CAIRN ? build : word);
    return { command: { ...command, argv: [swap(program), ...args.map(swap)] }, check };
  };
  return {
    ...row,
    async sides(size, cleanUp): Promise<Side[]> {
      const side = (await row.sides(size, cleanUp)).findLast(({ name }) => name.startsWith("Cairn")) as Side;
      const prepare: Side["prepare"] = async (dir) =>
        Object.fromEntries(Object.entries(await side.prepare(dir)).map(([phase, step]) => [phase, onBuild(step)]));
      const targets = Object.fromEntries(row.phases.map((phase) => [phase, NO_SLOWER]));
      return [
        { name: "the other build", prepare },
        { ...side, targets },
      ];
    },
  };
}
