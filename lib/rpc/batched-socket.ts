import type { Socket } from "node:net";
import { Duplex } from "node:stream";

/**
 * The socket, with all that is written to it in one tick sent together. Left alone, `node:http2` makes a system call
 * for each call that it starts, and the peer wakes for each.
 */
export function batched(socket: Socket): Duplex & Pick<Socket, "ref" | "unref"> {
  const batch: Buffer[] = [];
  const flush = (): void => void socket.write(Buffer.concat(batch.splice(0)));
  const stream = new Duplex({
    read() {},
    write(chunk: Buffer, _encoding, done) {
      // The writer may use its buffer again once it is told that this is done.
      if (batch.push(Buffer.from(chunk)) === 1) process.nextTick(flush);
      done();
    },
    destroy(error, done) {
      socket.destroy();
      done(error);
    },
  });
  socket.on("data", (chunk) => stream.push(chunk));
  socket.on("error", (error) => stream.destroy(error));
  socket.on("close", () => stream.push(null));
  return Object.assign(stream, { ref: () => socket.ref(), unref: () => socket.unref() });
}
