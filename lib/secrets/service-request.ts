import {
  buffered,
  exchange,
  type HttpRequest,
  type Reply,
  Transient,
  throwIfTransient,
  Unreachable,
  withRetries,
} from "../os/http.ts";
import { KeyFailure } from "./key-service.ts";

type Answer = Record<string, unknown>;

interface ServiceRequest extends Pick<HttpRequest, "authorities" | "stop"> {
  body: string;
  /** Asked for each try, since a signature grows old. */
  headers(): Promise<HttpRequest["headers"]>;
  /** The service's own words for a failure. */
  faultIn(answer: Answer): string;
}

/**
 * Posts JSON to a key service, and tries again while it is down or busy.
 * @throws a {@link KeyFailure}, or `untrusted_certificate`
 */
export async function post(url: URL, { headers, faultIn, ...request }: ServiceRequest): Promise<Answer> {
  const describe = ({ status, bytes }: Reply): string => {
    const said = faultIn(answerIn(bytes));
    return `it answered ${status}${said && ` (${said})`}`;
  };
  const attempt = async (): Promise<Answer> => {
    const reply = await exchange(url, { ...request, method: "POST", headers: await headers() }, buffered);
    if (reply.status === 200) return answerIn(reply.bytes);
    const fault = describe(reply);
    throwIfTransient(reply, fault);
    if (/throttling/i.test(fault)) throw new Transient(fault);
    const refused = reply.status >= 400 && reply.status < 500;
    throw new KeyFailure(refused ? "key_wrong" : "key_service_failed", `${url.origin}: ${fault}`);
  };
  return withRetries(attempt, request).catch((error: unknown) => {
    throw error instanceof Unreachable
      ? new KeyFailure("key_service_failed", `${url.origin}: ${error.message}`)
      : error;
  });
}

/** @throws a {@link KeyFailure} if a field that an answer must have is not text. */
export function textIn(field: unknown): string {
  if (typeof field === "string" && field !== "") return field;
  throw new KeyFailure("key_service_failed", "its answer is not that of a key service");
}

/** Anything but JSON, such as a proxy's page, reads as an empty answer. */
function answerIn(bytes: Buffer): Answer {
  try {
    return Object(JSON.parse(bytes.toString()));
  } catch {
    return {};
  }
}
