import type { Problem } from "../model/errors.ts";
import { hasMark } from "./marks.ts";
import type { Resource } from "./resource.ts";

/** Ends the program with its message alone. */
export class RunError extends Error {
  readonly __pulumiRunError: boolean = true;

  static isInstance(value: unknown): value is RunError {
    return hasMark(value, "__pulumiRunError");
  }
}

/** Ends the program with a message about one resource. */
export class ResourceError extends Error {
  // Pulumi spells the mark so.
  readonly __pulumResourceError: boolean = true;
  resource: Resource | undefined;
  hideStack?: boolean;

  constructor(message: string, resource: Resource | undefined, hideStack?: boolean) {
    super(message);
    this.resource = resource;
    this.hideStack = hideStack;
  }

  static isInstance(value: unknown): value is ResourceError {
    return hasMark(value, "__pulumResourceError");
  }
}

export interface InputPropertyErrorDetails {
  propertyPath: string;
  reason: string;
}

/** A component's complaint about one of its inputs. */
export class InputPropertyError extends Error {
  readonly __pulumiInputPropertyError: boolean = true;
  propertyPath: string;
  reason: string;

  constructor(details: InputPropertyErrorDetails) {
    super(details.reason);
    this.propertyPath = details.propertyPath;
    this.reason = details.reason;
  }

  static isInstance(value: unknown): value is InputPropertyError {
    return hasMark(value, "__pulumiInputPropertyError");
  }
}

/** A component's complaint about several of its inputs. */
export class InputPropertiesError extends Error {
  readonly __pulumiInputPropertiesError: boolean = true;
  errors: InputPropertyErrorDetails[];

  constructor(details: { message: string; errors: InputPropertyErrorDetails[] }) {
    super(details.message);
    this.errors = details.errors;
  }

  static isInstance(value: unknown): value is InputPropertiesError {
    return hasMark(value, "__pulumiInputPropertiesError");
  }
}

/** A misuse that the SDK can explain. */
export class SdkError extends RunError {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.hint ? `${problem.message}\n${problem.hint}` : problem.message);
    this.problem = problem;
  }
}

/** The error for a part of Pulumi's API that Cairn leaves out. */
export function leftOut(name: string, hint: string): SdkError {
  return new SdkError({ code: "unsupported", message: `${name} is not part of Cairn's SDK`, hint });
}
