// Generated from proto/tfplugin.proto by scripts/generate-proto. Do not edit.
import * as $protobuf from "protobufjs/minimal.js";
import Long = require("long");
export namespace tfplugin {
    interface IEmpty extends tfplugin.Empty.$Properties {
    }
    class Empty {
        constructor(properties?: tfplugin.Empty.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: tfplugin.Empty.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Empty & tfplugin.Empty.$Shape;
    }
    namespace Empty {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Empty.$Properties;
    }
    interface IDynamicValue extends tfplugin.DynamicValue.$Properties {
    }
    class DynamicValue {
        constructor(properties?: tfplugin.DynamicValue.$Properties);
        $unknowns?: Uint8Array[];
        msgpack: Uint8Array;
        json: Uint8Array;
        static encode(message: tfplugin.DynamicValue.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.DynamicValue & tfplugin.DynamicValue.$Shape;
    }
    namespace DynamicValue {
        interface $Properties {
            msgpack?: (Uint8Array|null);
            json?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.DynamicValue.$Properties;
    }
    interface IRawState extends tfplugin.RawState.$Properties {
    }
    class RawState {
        constructor(properties?: tfplugin.RawState.$Properties);
        $unknowns?: Uint8Array[];
        json: Uint8Array;
        flatmap: { [k: string]: string };
        static encode(message: tfplugin.RawState.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.RawState & tfplugin.RawState.$Shape;
    }
    namespace RawState {
        interface $Properties {
            json?: (Uint8Array|null);
            flatmap?: ({ [k: string]: string }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.RawState.$Properties;
    }
    interface IIdentity extends tfplugin.Identity.$Properties {
    }
    class Identity {
        constructor(properties?: tfplugin.Identity.$Properties);
        $unknowns?: Uint8Array[];
        data?: (tfplugin.DynamicValue.$Properties|null);
        static encode(message: tfplugin.Identity.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Identity & tfplugin.Identity.$Shape;
    }
    namespace Identity {
        interface $Properties {
            data?: (tfplugin.DynamicValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Identity.$Properties;
    }
    interface IAttributePath extends tfplugin.AttributePath.$Properties {
    }
    class AttributePath {
        constructor(properties?: tfplugin.AttributePath.$Properties);
        $unknowns?: Uint8Array[];
        steps: tfplugin.AttributePath.Step.$Properties[];
        static encode(message: tfplugin.AttributePath.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.AttributePath & tfplugin.AttributePath.$Shape;
    }
    namespace AttributePath {
        interface $Properties {
            steps?: (tfplugin.AttributePath.Step.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          steps?: tfplugin.AttributePath.Step.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
        interface IStep extends tfplugin.AttributePath.Step.$Properties {
        }
        class Step {
            constructor(properties?: tfplugin.AttributePath.Step.$Properties);
            $unknowns?: Uint8Array[];
            attribute?: (string|null);
            key?: (string|null);
            index?: (number|null);
            selector?: ("attribute"|"key"|"index");
            static encode(message: tfplugin.AttributePath.Step.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.AttributePath.Step & tfplugin.AttributePath.Step.$Shape;
        }
        namespace Step {
            interface $Properties {
                attribute?: (string|null);
                key?: (string|null);
                index?: (number|null);
                selector?: ("attribute"|"key"|"index");
                $unknowns?: Uint8Array[];
            }
            type $Shape = {
              attribute?: string|null;
              key?: string|null;
              index?: number|null;
              $unknowns?: Uint8Array[];
            } & (
              ({ selector?: undefined; attribute?: null; key?: null; index?: null }|{ selector?: "attribute"; attribute: string; key?: null; index?: null }|{ selector?: "key"; attribute?: null; key: string; index?: null }|{ selector?: "index"; attribute?: null; key?: null; index: number })
            );
        }
    }
    interface IDiagnostic extends tfplugin.Diagnostic.$Properties {
    }
    class Diagnostic {
        constructor(properties?: tfplugin.Diagnostic.$Properties);
        $unknowns?: Uint8Array[];
        severity: number;
        summary: string;
        detail: string;
        path?: (tfplugin.AttributePath.$Properties|null);
        static encode(message: tfplugin.Diagnostic.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Diagnostic & tfplugin.Diagnostic.$Shape;
    }
    namespace Diagnostic {
        interface $Properties {
            severity?: (number|null);
            summary?: (string|null);
            detail?: (string|null);
            path?: (tfplugin.AttributePath.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          severity?: number|null;
          summary?: string|null;
          detail?: string|null;
          path?: tfplugin.AttributePath.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IDiagnostics extends tfplugin.Diagnostics.$Properties {
    }
    class Diagnostics {
        constructor(properties?: tfplugin.Diagnostics.$Properties);
        $unknowns?: Uint8Array[];
        diagnostics: tfplugin.Diagnostic.$Properties[];
        static encode(message: tfplugin.Diagnostics.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Diagnostics & tfplugin.Diagnostics.$Shape;
    }
    namespace Diagnostics {
        interface $Properties {
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IClientCapabilities extends tfplugin.ClientCapabilities.$Properties {
    }
    class ClientCapabilities {
        constructor(properties?: tfplugin.ClientCapabilities.$Properties);
        $unknowns?: Uint8Array[];
        deferralAllowed: boolean;
        writeOnlyAllowed: boolean;
        static encode(message: tfplugin.ClientCapabilities.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ClientCapabilities & tfplugin.ClientCapabilities.$Shape;
    }
    namespace ClientCapabilities {
        interface $Properties {
            deferralAllowed?: (boolean|null);
            writeOnlyAllowed?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ClientCapabilities.$Properties;
    }
    interface IServerCapabilities extends tfplugin.ServerCapabilities.$Properties {
    }
    class ServerCapabilities {
        constructor(properties?: tfplugin.ServerCapabilities.$Properties);
        $unknowns?: Uint8Array[];
        planDestroy: boolean;
        schemaCallOptional: boolean;
        static encode(message: tfplugin.ServerCapabilities.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ServerCapabilities & tfplugin.ServerCapabilities.$Shape;
    }
    namespace ServerCapabilities {
        interface $Properties {
            planDestroy?: (boolean|null);
            schemaCallOptional?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ServerCapabilities.$Properties;
    }
    interface IDeferred extends tfplugin.Deferred.$Properties {
    }
    class Deferred {
        constructor(properties?: tfplugin.Deferred.$Properties);
        $unknowns?: Uint8Array[];
        reason: number;
        static encode(message: tfplugin.Deferred.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Deferred & tfplugin.Deferred.$Shape;
    }
    namespace Deferred {
        interface $Properties {
            reason?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Deferred.$Properties;
    }
    interface ITimestamp extends tfplugin.Timestamp.$Properties {
    }
    class Timestamp {
        constructor(properties?: tfplugin.Timestamp.$Properties);
        $unknowns?: Uint8Array[];
        seconds: number;
        nanos: number;
        static encode(message: tfplugin.Timestamp.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Timestamp & tfplugin.Timestamp.$Shape;
    }
    namespace Timestamp {
        interface $Properties {
            seconds?: (number|null);
            nanos?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Timestamp.$Properties;
    }
    interface ISchema extends tfplugin.Schema.$Properties {
    }
    class Schema {
        constructor(properties?: tfplugin.Schema.$Properties);
        $unknowns?: Uint8Array[];
        version: number;
        block?: (tfplugin.Block.$Properties|null);
        static encode(message: tfplugin.Schema.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Schema & tfplugin.Schema.$Shape;
    }
    namespace Schema {
        interface $Properties {
            version?: (number|null);
            block?: (tfplugin.Block.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Schema.$Properties;
    }
    interface IBlock extends tfplugin.Block.$Properties {
    }
    class Block {
        constructor(properties?: tfplugin.Block.$Properties);
        $unknowns?: Uint8Array[];
        attributes: Uint8Array[];
        blocks: tfplugin.NestedBlock.$Properties[];
        description: string;
        deprecated: boolean;
        deprecationMessage: string;
        static encode(message: tfplugin.Block.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Block & tfplugin.Block.$Shape;
    }
    namespace Block {
        interface $Properties {
            attributes?: (Uint8Array[]|null);
            blocks?: (tfplugin.NestedBlock.$Properties[]|null);
            description?: (string|null);
            deprecated?: (boolean|null);
            deprecationMessage?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Block.$Properties;
    }
    interface INestedBlock extends tfplugin.NestedBlock.$Properties {
    }
    class NestedBlock {
        constructor(properties?: tfplugin.NestedBlock.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        block?: (tfplugin.Block.$Properties|null);
        nesting: number;
        minItems: number;
        maxItems: number;
        static encode(message: tfplugin.NestedBlock.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.NestedBlock & tfplugin.NestedBlock.$Shape;
    }
    namespace NestedBlock {
        interface $Properties {
            name?: (string|null);
            block?: (tfplugin.Block.$Properties|null);
            nesting?: (number|null);
            minItems?: (number|null);
            maxItems?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.NestedBlock.$Properties;
    }
    interface IAttribute5 extends tfplugin.Attribute5.$Properties {
    }
    class Attribute5 {
        constructor(properties?: tfplugin.Attribute5.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        type: Uint8Array;
        description: string;
        required: boolean;
        optional: boolean;
        computed: boolean;
        sensitive: boolean;
        deprecated: boolean;
        writeOnly: boolean;
        deprecationMessage: string;
        static encode(message: tfplugin.Attribute5.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Attribute5 & tfplugin.Attribute5.$Shape;
    }
    namespace Attribute5 {
        interface $Properties {
            name?: (string|null);
            type?: (Uint8Array|null);
            description?: (string|null);
            required?: (boolean|null);
            optional?: (boolean|null);
            computed?: (boolean|null);
            sensitive?: (boolean|null);
            deprecated?: (boolean|null);
            writeOnly?: (boolean|null);
            deprecationMessage?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Attribute5.$Properties;
    }
    interface IAttribute6 extends tfplugin.Attribute6.$Properties {
    }
    class Attribute6 {
        constructor(properties?: tfplugin.Attribute6.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        type: Uint8Array;
        description: string;
        required: boolean;
        optional: boolean;
        computed: boolean;
        sensitive: boolean;
        deprecated: boolean;
        nested?: (tfplugin.Attribute6.Nested.$Properties|null);
        writeOnly: boolean;
        deprecationMessage: string;
        static encode(message: tfplugin.Attribute6.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Attribute6 & tfplugin.Attribute6.$Shape;
    }
    namespace Attribute6 {
        interface $Properties {
            name?: (string|null);
            type?: (Uint8Array|null);
            description?: (string|null);
            required?: (boolean|null);
            optional?: (boolean|null);
            computed?: (boolean|null);
            sensitive?: (boolean|null);
            deprecated?: (boolean|null);
            nested?: (tfplugin.Attribute6.Nested.$Properties|null);
            writeOnly?: (boolean|null);
            deprecationMessage?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Attribute6.$Properties;
        interface INested extends tfplugin.Attribute6.Nested.$Properties {
        }
        class Nested {
            constructor(properties?: tfplugin.Attribute6.Nested.$Properties);
            $unknowns?: Uint8Array[];
            attributes: Uint8Array[];
            nesting: number;
            static encode(message: tfplugin.Attribute6.Nested.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Attribute6.Nested & tfplugin.Attribute6.Nested.$Shape;
        }
        namespace Nested {
            interface $Properties {
                attributes?: (Uint8Array[]|null);
                nesting?: (number|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tfplugin.Attribute6.Nested.$Properties;
        }
    }
    interface ISignature extends tfplugin.Signature.$Properties {
    }
    class Signature {
        constructor(properties?: tfplugin.Signature.$Properties);
        $unknowns?: Uint8Array[];
        parameters: tfplugin.Signature.Parameter.$Properties[];
        variadic?: (tfplugin.Signature.Parameter.$Properties|null);
        result?: (tfplugin.Signature.Result.$Properties|null);
        summary: string;
        description: string;
        deprecationMessage: string;
        static encode(message: tfplugin.Signature.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Signature & tfplugin.Signature.$Shape;
    }
    namespace Signature {
        interface $Properties {
            parameters?: (tfplugin.Signature.Parameter.$Properties[]|null);
            variadic?: (tfplugin.Signature.Parameter.$Properties|null);
            result?: (tfplugin.Signature.Result.$Properties|null);
            summary?: (string|null);
            description?: (string|null);
            deprecationMessage?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.Signature.$Properties;
        interface IParameter extends tfplugin.Signature.Parameter.$Properties {
        }
        class Parameter {
            constructor(properties?: tfplugin.Signature.Parameter.$Properties);
            $unknowns?: Uint8Array[];
            name: string;
            type: Uint8Array;
            nullable: boolean;
            description: string;
            static encode(message: tfplugin.Signature.Parameter.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Signature.Parameter & tfplugin.Signature.Parameter.$Shape;
        }
        namespace Parameter {
            interface $Properties {
                name?: (string|null);
                type?: (Uint8Array|null);
                nullable?: (boolean|null);
                description?: (string|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tfplugin.Signature.Parameter.$Properties;
        }
        interface IResult extends tfplugin.Signature.Result.$Properties {
        }
        class Result {
            constructor(properties?: tfplugin.Signature.Result.$Properties);
            $unknowns?: Uint8Array[];
            type: Uint8Array;
            static encode(message: tfplugin.Signature.Result.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.Signature.Result & tfplugin.Signature.Result.$Shape;
        }
        namespace Result {
            interface $Properties {
                type?: (Uint8Array|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tfplugin.Signature.Result.$Properties;
        }
    }
    interface ISchemaResponse extends tfplugin.SchemaResponse.$Properties {
    }
    class SchemaResponse {
        constructor(properties?: tfplugin.SchemaResponse.$Properties);
        $unknowns?: Uint8Array[];
        provider?: (tfplugin.Schema.$Properties|null);
        resources: { [k: string]: Uint8Array };
        dataSources: { [k: string]: Uint8Array };
        diagnostics: tfplugin.Diagnostic.$Properties[];
        providerMeta?: (tfplugin.Schema.$Properties|null);
        capabilities?: (tfplugin.ServerCapabilities.$Properties|null);
        functions: { [k: string]: tfplugin.Signature.$Properties };
        ephemerals: { [k: string]: Uint8Array };
        static encode(message: tfplugin.SchemaResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.SchemaResponse & tfplugin.SchemaResponse.$Shape;
    }
    namespace SchemaResponse {
        interface $Properties {
            provider?: (tfplugin.Schema.$Properties|null);
            resources?: ({ [k: string]: Uint8Array }|null);
            dataSources?: ({ [k: string]: Uint8Array }|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            providerMeta?: (tfplugin.Schema.$Properties|null);
            capabilities?: (tfplugin.ServerCapabilities.$Properties|null);
            functions?: ({ [k: string]: tfplugin.Signature.$Properties }|null);
            ephemerals?: ({ [k: string]: Uint8Array }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          provider?: tfplugin.Schema.$Shape|null;
          resources?: { [k: string]: Uint8Array }|null;
          dataSources?: { [k: string]: Uint8Array }|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          providerMeta?: tfplugin.Schema.$Shape|null;
          capabilities?: tfplugin.ServerCapabilities.$Shape|null;
          functions?: { [k: string]: tfplugin.Signature.$Shape }|null;
          ephemerals?: { [k: string]: Uint8Array }|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IIdentitySchema extends tfplugin.IdentitySchema.$Properties {
    }
    class IdentitySchema {
        constructor(properties?: tfplugin.IdentitySchema.$Properties);
        $unknowns?: Uint8Array[];
        version: number;
        attributes: tfplugin.IdentitySchema.Attribute.$Properties[];
        static encode(message: tfplugin.IdentitySchema.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.IdentitySchema & tfplugin.IdentitySchema.$Shape;
    }
    namespace IdentitySchema {
        interface $Properties {
            version?: (number|null);
            attributes?: (tfplugin.IdentitySchema.Attribute.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.IdentitySchema.$Properties;
        interface IAttribute extends tfplugin.IdentitySchema.Attribute.$Properties {
        }
        class Attribute {
            constructor(properties?: tfplugin.IdentitySchema.Attribute.$Properties);
            $unknowns?: Uint8Array[];
            name: string;
            type: Uint8Array;
            static encode(message: tfplugin.IdentitySchema.Attribute.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.IdentitySchema.Attribute & tfplugin.IdentitySchema.Attribute.$Shape;
        }
        namespace Attribute {
            interface $Properties {
                name?: (string|null);
                type?: (Uint8Array|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tfplugin.IdentitySchema.Attribute.$Properties;
        }
    }
    interface IIdentitySchemasResponse extends tfplugin.IdentitySchemasResponse.$Properties {
    }
    class IdentitySchemasResponse {
        constructor(properties?: tfplugin.IdentitySchemasResponse.$Properties);
        $unknowns?: Uint8Array[];
        schemas: { [k: string]: tfplugin.IdentitySchema.$Properties };
        diagnostics: tfplugin.Diagnostic.$Properties[];
        static encode(message: tfplugin.IdentitySchemasResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.IdentitySchemasResponse & tfplugin.IdentitySchemasResponse.$Shape;
    }
    namespace IdentitySchemasResponse {
        interface $Properties {
            schemas?: ({ [k: string]: tfplugin.IdentitySchema.$Properties }|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          schemas?: { [k: string]: tfplugin.IdentitySchema.$Shape }|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IValidateProviderRequest extends tfplugin.ValidateProviderRequest.$Properties {
    }
    class ValidateProviderRequest {
        constructor(properties?: tfplugin.ValidateProviderRequest.$Properties);
        $unknowns?: Uint8Array[];
        config?: (tfplugin.DynamicValue.$Properties|null);
        static encode(message: tfplugin.ValidateProviderRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ValidateProviderRequest & tfplugin.ValidateProviderRequest.$Shape;
    }
    namespace ValidateProviderRequest {
        interface $Properties {
            config?: (tfplugin.DynamicValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ValidateProviderRequest.$Properties;
    }
    interface IValidateProviderResponse extends tfplugin.ValidateProviderResponse.$Properties {
    }
    class ValidateProviderResponse {
        constructor(properties?: tfplugin.ValidateProviderResponse.$Properties);
        $unknowns?: Uint8Array[];
        diagnostics: tfplugin.Diagnostic.$Properties[];
        static encode(message: tfplugin.ValidateProviderResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ValidateProviderResponse & tfplugin.ValidateProviderResponse.$Shape;
    }
    namespace ValidateProviderResponse {
        interface $Properties {
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IConfigureRequest extends tfplugin.ConfigureRequest.$Properties {
    }
    class ConfigureRequest {
        constructor(properties?: tfplugin.ConfigureRequest.$Properties);
        $unknowns?: Uint8Array[];
        terraformVersion: string;
        config?: (tfplugin.DynamicValue.$Properties|null);
        capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
        static encode(message: tfplugin.ConfigureRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ConfigureRequest & tfplugin.ConfigureRequest.$Shape;
    }
    namespace ConfigureRequest {
        interface $Properties {
            terraformVersion?: (string|null);
            config?: (tfplugin.DynamicValue.$Properties|null);
            capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ConfigureRequest.$Properties;
    }
    interface IStopResponse extends tfplugin.StopResponse.$Properties {
    }
    class StopResponse {
        constructor(properties?: tfplugin.StopResponse.$Properties);
        $unknowns?: Uint8Array[];
        error: string;
        static encode(message: tfplugin.StopResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.StopResponse & tfplugin.StopResponse.$Shape;
    }
    namespace StopResponse {
        interface $Properties {
            error?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.StopResponse.$Properties;
    }
    interface IConfigRequest extends tfplugin.ConfigRequest.$Properties {
    }
    class ConfigRequest {
        constructor(properties?: tfplugin.ConfigRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        config?: (tfplugin.DynamicValue.$Properties|null);
        capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
        static encode(message: tfplugin.ConfigRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ConfigRequest & tfplugin.ConfigRequest.$Shape;
    }
    namespace ConfigRequest {
        interface $Properties {
            typeName?: (string|null);
            config?: (tfplugin.DynamicValue.$Properties|null);
            capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ConfigRequest.$Properties;
    }
    interface IUpgradeRequest extends tfplugin.UpgradeRequest.$Properties {
    }
    class UpgradeRequest {
        constructor(properties?: tfplugin.UpgradeRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        version: number;
        raw?: (tfplugin.RawState.$Properties|null);
        static encode(message: tfplugin.UpgradeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.UpgradeRequest & tfplugin.UpgradeRequest.$Shape;
    }
    namespace UpgradeRequest {
        interface $Properties {
            typeName?: (string|null);
            version?: (number|null);
            raw?: (tfplugin.RawState.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.UpgradeRequest.$Properties;
    }
    interface IUpgradeStateResponse extends tfplugin.UpgradeStateResponse.$Properties {
    }
    class UpgradeStateResponse {
        constructor(properties?: tfplugin.UpgradeStateResponse.$Properties);
        $unknowns?: Uint8Array[];
        state?: (tfplugin.DynamicValue.$Properties|null);
        diagnostics: tfplugin.Diagnostic.$Properties[];
        static encode(message: tfplugin.UpgradeStateResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.UpgradeStateResponse & tfplugin.UpgradeStateResponse.$Shape;
    }
    namespace UpgradeStateResponse {
        interface $Properties {
            state?: (tfplugin.DynamicValue.$Properties|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          state?: tfplugin.DynamicValue.$Shape|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IUpgradeIdentityResponse extends tfplugin.UpgradeIdentityResponse.$Properties {
    }
    class UpgradeIdentityResponse {
        constructor(properties?: tfplugin.UpgradeIdentityResponse.$Properties);
        $unknowns?: Uint8Array[];
        identity?: (tfplugin.Identity.$Properties|null);
        diagnostics: tfplugin.Diagnostic.$Properties[];
        static encode(message: tfplugin.UpgradeIdentityResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.UpgradeIdentityResponse & tfplugin.UpgradeIdentityResponse.$Shape;
    }
    namespace UpgradeIdentityResponse {
        interface $Properties {
            identity?: (tfplugin.Identity.$Properties|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          identity?: tfplugin.Identity.$Shape|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IReadRequest extends tfplugin.ReadRequest.$Properties {
    }
    class ReadRequest {
        constructor(properties?: tfplugin.ReadRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        state?: (tfplugin.DynamicValue.$Properties|null);
        privateData: Uint8Array;
        providerMeta?: (tfplugin.DynamicValue.$Properties|null);
        capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.ReadRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ReadRequest & tfplugin.ReadRequest.$Shape;
    }
    namespace ReadRequest {
        interface $Properties {
            typeName?: (string|null);
            state?: (tfplugin.DynamicValue.$Properties|null);
            privateData?: (Uint8Array|null);
            providerMeta?: (tfplugin.DynamicValue.$Properties|null);
            capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ReadRequest.$Properties;
    }
    interface IReadResponse extends tfplugin.ReadResponse.$Properties {
    }
    class ReadResponse {
        constructor(properties?: tfplugin.ReadResponse.$Properties);
        $unknowns?: Uint8Array[];
        state?: (tfplugin.DynamicValue.$Properties|null);
        diagnostics: tfplugin.Diagnostic.$Properties[];
        privateData: Uint8Array;
        deferred?: (tfplugin.Deferred.$Properties|null);
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.ReadResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ReadResponse & tfplugin.ReadResponse.$Shape;
    }
    namespace ReadResponse {
        interface $Properties {
            state?: (tfplugin.DynamicValue.$Properties|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            privateData?: (Uint8Array|null);
            deferred?: (tfplugin.Deferred.$Properties|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          state?: tfplugin.DynamicValue.$Shape|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          privateData?: Uint8Array|null;
          deferred?: tfplugin.Deferred.$Shape|null;
          identity?: tfplugin.Identity.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IPlanRequest extends tfplugin.PlanRequest.$Properties {
    }
    class PlanRequest {
        constructor(properties?: tfplugin.PlanRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        prior?: (tfplugin.DynamicValue.$Properties|null);
        proposed?: (tfplugin.DynamicValue.$Properties|null);
        config?: (tfplugin.DynamicValue.$Properties|null);
        privateData: Uint8Array;
        providerMeta?: (tfplugin.DynamicValue.$Properties|null);
        capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.PlanRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.PlanRequest & tfplugin.PlanRequest.$Shape;
    }
    namespace PlanRequest {
        interface $Properties {
            typeName?: (string|null);
            prior?: (tfplugin.DynamicValue.$Properties|null);
            proposed?: (tfplugin.DynamicValue.$Properties|null);
            config?: (tfplugin.DynamicValue.$Properties|null);
            privateData?: (Uint8Array|null);
            providerMeta?: (tfplugin.DynamicValue.$Properties|null);
            capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.PlanRequest.$Properties;
    }
    interface IPlanResponse extends tfplugin.PlanResponse.$Properties {
    }
    class PlanResponse {
        constructor(properties?: tfplugin.PlanResponse.$Properties);
        $unknowns?: Uint8Array[];
        state?: (tfplugin.DynamicValue.$Properties|null);
        requiresReplace: tfplugin.AttributePath.$Properties[];
        privateData: Uint8Array;
        diagnostics: tfplugin.Diagnostic.$Properties[];
        legacyTypeSystem: boolean;
        deferred?: (tfplugin.Deferred.$Properties|null);
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.PlanResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.PlanResponse & tfplugin.PlanResponse.$Shape;
    }
    namespace PlanResponse {
        interface $Properties {
            state?: (tfplugin.DynamicValue.$Properties|null);
            requiresReplace?: (tfplugin.AttributePath.$Properties[]|null);
            privateData?: (Uint8Array|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            legacyTypeSystem?: (boolean|null);
            deferred?: (tfplugin.Deferred.$Properties|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          state?: tfplugin.DynamicValue.$Shape|null;
          requiresReplace?: tfplugin.AttributePath.$Shape[]|null;
          privateData?: Uint8Array|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          legacyTypeSystem?: boolean|null;
          deferred?: tfplugin.Deferred.$Shape|null;
          identity?: tfplugin.Identity.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IApplyRequest extends tfplugin.ApplyRequest.$Properties {
    }
    class ApplyRequest {
        constructor(properties?: tfplugin.ApplyRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        prior?: (tfplugin.DynamicValue.$Properties|null);
        planned?: (tfplugin.DynamicValue.$Properties|null);
        config?: (tfplugin.DynamicValue.$Properties|null);
        privateData: Uint8Array;
        providerMeta?: (tfplugin.DynamicValue.$Properties|null);
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.ApplyRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ApplyRequest & tfplugin.ApplyRequest.$Shape;
    }
    namespace ApplyRequest {
        interface $Properties {
            typeName?: (string|null);
            prior?: (tfplugin.DynamicValue.$Properties|null);
            planned?: (tfplugin.DynamicValue.$Properties|null);
            config?: (tfplugin.DynamicValue.$Properties|null);
            privateData?: (Uint8Array|null);
            providerMeta?: (tfplugin.DynamicValue.$Properties|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ApplyRequest.$Properties;
    }
    interface IApplyResponse extends tfplugin.ApplyResponse.$Properties {
    }
    class ApplyResponse {
        constructor(properties?: tfplugin.ApplyResponse.$Properties);
        $unknowns?: Uint8Array[];
        state?: (tfplugin.DynamicValue.$Properties|null);
        privateData: Uint8Array;
        diagnostics: tfplugin.Diagnostic.$Properties[];
        legacyTypeSystem: boolean;
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.ApplyResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ApplyResponse & tfplugin.ApplyResponse.$Shape;
    }
    namespace ApplyResponse {
        interface $Properties {
            state?: (tfplugin.DynamicValue.$Properties|null);
            privateData?: (Uint8Array|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            legacyTypeSystem?: (boolean|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          state?: tfplugin.DynamicValue.$Shape|null;
          privateData?: Uint8Array|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          legacyTypeSystem?: boolean|null;
          identity?: tfplugin.Identity.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IImportRequest extends tfplugin.ImportRequest.$Properties {
    }
    class ImportRequest {
        constructor(properties?: tfplugin.ImportRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        id: string;
        capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.ImportRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ImportRequest & tfplugin.ImportRequest.$Shape;
    }
    namespace ImportRequest {
        interface $Properties {
            typeName?: (string|null);
            id?: (string|null);
            capabilities?: (tfplugin.ClientCapabilities.$Properties|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ImportRequest.$Properties;
    }
    interface IMoveRequest extends tfplugin.MoveRequest.$Properties {
    }
    class MoveRequest {
        constructor(properties?: tfplugin.MoveRequest.$Properties);
        $unknowns?: Uint8Array[];
        sourceProvider: string;
        sourceTypeName: string;
        sourceVersion: number;
        sourceState?: (tfplugin.RawState.$Properties|null);
        typeName: string;
        sourcePrivate: Uint8Array;
        sourceIdentity?: (tfplugin.RawState.$Properties|null);
        sourceIdentityVersion: number;
        static encode(message: tfplugin.MoveRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.MoveRequest & tfplugin.MoveRequest.$Shape;
    }
    namespace MoveRequest {
        interface $Properties {
            sourceProvider?: (string|null);
            sourceTypeName?: (string|null);
            sourceVersion?: (number|null);
            sourceState?: (tfplugin.RawState.$Properties|null);
            typeName?: (string|null);
            sourcePrivate?: (Uint8Array|null);
            sourceIdentity?: (tfplugin.RawState.$Properties|null);
            sourceIdentityVersion?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.MoveRequest.$Properties;
    }
    interface IMoveResponse extends tfplugin.MoveResponse.$Properties {
    }
    class MoveResponse {
        constructor(properties?: tfplugin.MoveResponse.$Properties);
        $unknowns?: Uint8Array[];
        state?: (tfplugin.DynamicValue.$Properties|null);
        diagnostics: tfplugin.Diagnostic.$Properties[];
        privateData: Uint8Array;
        identity?: (tfplugin.Identity.$Properties|null);
        static encode(message: tfplugin.MoveResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.MoveResponse & tfplugin.MoveResponse.$Shape;
    }
    namespace MoveResponse {
        interface $Properties {
            state?: (tfplugin.DynamicValue.$Properties|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            privateData?: (Uint8Array|null);
            identity?: (tfplugin.Identity.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          state?: tfplugin.DynamicValue.$Shape|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          privateData?: Uint8Array|null;
          identity?: tfplugin.Identity.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IImportResponse extends tfplugin.ImportResponse.$Properties {
    }
    class ImportResponse {
        constructor(properties?: tfplugin.ImportResponse.$Properties);
        $unknowns?: Uint8Array[];
        imported: tfplugin.ImportResponse.Imported.$Properties[];
        diagnostics: tfplugin.Diagnostic.$Properties[];
        deferred?: (tfplugin.Deferred.$Properties|null);
        static encode(message: tfplugin.ImportResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ImportResponse & tfplugin.ImportResponse.$Shape;
    }
    namespace ImportResponse {
        interface $Properties {
            imported?: (tfplugin.ImportResponse.Imported.$Properties[]|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            deferred?: (tfplugin.Deferred.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          imported?: tfplugin.ImportResponse.Imported.$Shape[]|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          deferred?: tfplugin.Deferred.$Shape|null;
          $unknowns?: Uint8Array[];
        };
        interface IImported extends tfplugin.ImportResponse.Imported.$Properties {
        }
        class Imported {
            constructor(properties?: tfplugin.ImportResponse.Imported.$Properties);
            $unknowns?: Uint8Array[];
            typeName: string;
            state?: (tfplugin.DynamicValue.$Properties|null);
            privateData: Uint8Array;
            identity?: (tfplugin.Identity.$Properties|null);
            static encode(message: tfplugin.ImportResponse.Imported.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ImportResponse.Imported & tfplugin.ImportResponse.Imported.$Shape;
        }
        namespace Imported {
            interface $Properties {
                typeName?: (string|null);
                state?: (tfplugin.DynamicValue.$Properties|null);
                privateData?: (Uint8Array|null);
                identity?: (tfplugin.Identity.$Properties|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tfplugin.ImportResponse.Imported.$Properties;
        }
    }
    interface IReadDataRequest extends tfplugin.ReadDataRequest.$Properties {
    }
    class ReadDataRequest {
        constructor(properties?: tfplugin.ReadDataRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        config?: (tfplugin.DynamicValue.$Properties|null);
        providerMeta?: (tfplugin.DynamicValue.$Properties|null);
        static encode(message: tfplugin.ReadDataRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ReadDataRequest & tfplugin.ReadDataRequest.$Shape;
    }
    namespace ReadDataRequest {
        interface $Properties {
            typeName?: (string|null);
            config?: (tfplugin.DynamicValue.$Properties|null);
            providerMeta?: (tfplugin.DynamicValue.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.ReadDataRequest.$Properties;
    }
    interface IReadDataResponse extends tfplugin.ReadDataResponse.$Properties {
    }
    class ReadDataResponse {
        constructor(properties?: tfplugin.ReadDataResponse.$Properties);
        $unknowns?: Uint8Array[];
        state?: (tfplugin.DynamicValue.$Properties|null);
        diagnostics: tfplugin.Diagnostic.$Properties[];
        deferred?: (tfplugin.Deferred.$Properties|null);
        static encode(message: tfplugin.ReadDataResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.ReadDataResponse & tfplugin.ReadDataResponse.$Shape;
    }
    namespace ReadDataResponse {
        interface $Properties {
            state?: (tfplugin.DynamicValue.$Properties|null);
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            deferred?: (tfplugin.Deferred.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          state?: tfplugin.DynamicValue.$Shape|null;
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          deferred?: tfplugin.Deferred.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface IOpenResponse extends tfplugin.OpenResponse.$Properties {
    }
    class OpenResponse {
        constructor(properties?: tfplugin.OpenResponse.$Properties);
        $unknowns?: Uint8Array[];
        diagnostics: tfplugin.Diagnostic.$Properties[];
        renewAt?: (tfplugin.Timestamp.$Properties|null);
        result?: (tfplugin.DynamicValue.$Properties|null);
        privateData: Uint8Array;
        deferred?: (tfplugin.Deferred.$Properties|null);
        static encode(message: tfplugin.OpenResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.OpenResponse & tfplugin.OpenResponse.$Shape;
    }
    namespace OpenResponse {
        interface $Properties {
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            renewAt?: (tfplugin.Timestamp.$Properties|null);
            result?: (tfplugin.DynamicValue.$Properties|null);
            privateData?: (Uint8Array|null);
            deferred?: (tfplugin.Deferred.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          renewAt?: tfplugin.Timestamp.$Shape|null;
          result?: tfplugin.DynamicValue.$Shape|null;
          privateData?: Uint8Array|null;
          deferred?: tfplugin.Deferred.$Shape|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ILeaseRequest extends tfplugin.LeaseRequest.$Properties {
    }
    class LeaseRequest {
        constructor(properties?: tfplugin.LeaseRequest.$Properties);
        $unknowns?: Uint8Array[];
        typeName: string;
        privateData: Uint8Array;
        static encode(message: tfplugin.LeaseRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.LeaseRequest & tfplugin.LeaseRequest.$Shape;
    }
    namespace LeaseRequest {
        interface $Properties {
            typeName?: (string|null);
            privateData?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.LeaseRequest.$Properties;
    }
    interface IRenewResponse extends tfplugin.RenewResponse.$Properties {
    }
    class RenewResponse {
        constructor(properties?: tfplugin.RenewResponse.$Properties);
        $unknowns?: Uint8Array[];
        diagnostics: tfplugin.Diagnostic.$Properties[];
        renewAt?: (tfplugin.Timestamp.$Properties|null);
        privateData: Uint8Array;
        static encode(message: tfplugin.RenewResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.RenewResponse & tfplugin.RenewResponse.$Shape;
    }
    namespace RenewResponse {
        interface $Properties {
            diagnostics?: (tfplugin.Diagnostic.$Properties[]|null);
            renewAt?: (tfplugin.Timestamp.$Properties|null);
            privateData?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = {
          diagnostics?: tfplugin.Diagnostic.$Shape[]|null;
          renewAt?: tfplugin.Timestamp.$Shape|null;
          privateData?: Uint8Array|null;
          $unknowns?: Uint8Array[];
        };
    }
    interface ICallRequest extends tfplugin.CallRequest.$Properties {
    }
    class CallRequest {
        constructor(properties?: tfplugin.CallRequest.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        args: tfplugin.DynamicValue.$Properties[];
        static encode(message: tfplugin.CallRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.CallRequest & tfplugin.CallRequest.$Shape;
    }
    namespace CallRequest {
        interface $Properties {
            name?: (string|null);
            args?: (tfplugin.DynamicValue.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.CallRequest.$Properties;
    }
    interface ICallResponse extends tfplugin.CallResponse.$Properties {
    }
    class CallResponse {
        constructor(properties?: tfplugin.CallResponse.$Properties);
        $unknowns?: Uint8Array[];
        result?: (tfplugin.DynamicValue.$Properties|null);
        failure?: (tfplugin.CallResponse.Failure.$Properties|null);
        static encode(message: tfplugin.CallResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.CallResponse & tfplugin.CallResponse.$Shape;
    }
    namespace CallResponse {
        interface $Properties {
            result?: (tfplugin.DynamicValue.$Properties|null);
            failure?: (tfplugin.CallResponse.Failure.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = tfplugin.CallResponse.$Properties;
        interface IFailure extends tfplugin.CallResponse.Failure.$Properties {
        }
        class Failure {
            constructor(properties?: tfplugin.CallResponse.Failure.$Properties);
            $unknowns?: Uint8Array[];
            text: string;
            argument?: (number|null);
            static encode(message: tfplugin.CallResponse.Failure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
            static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): tfplugin.CallResponse.Failure & tfplugin.CallResponse.Failure.$Shape;
        }
        namespace Failure {
            interface $Properties {
                text?: (string|null);
                argument?: (number|null);
                $unknowns?: Uint8Array[];
            }
            type $Shape = tfplugin.CallResponse.Failure.$Properties;
        }
    }
}
