// Generated from proto/pulumi.proto by scripts/generate-proto. Do not edit.
import * as $protobuf from "protobufjs/minimal.js";
import Long = require("long");
export namespace pulumirpc {
    interface IEmpty extends pulumirpc.Empty.$Properties {
    }
    class Empty {
        constructor(properties?: pulumirpc.Empty.$Properties);
        $unknowns?: Uint8Array[];
        static encode(message: pulumirpc.Empty.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.Empty & pulumirpc.Empty.$Shape;
    }
    namespace Empty {
        interface $Properties {
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.Empty.$Properties;
    }
    interface IUrns extends pulumirpc.Urns.$Properties {
    }
    class Urns {
        constructor(properties?: pulumirpc.Urns.$Properties);
        $unknowns?: Uint8Array[];
        urns: string[];
        static encode(message: pulumirpc.Urns.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.Urns & pulumirpc.Urns.$Shape;
    }
    namespace Urns {
        interface $Properties {
            urns?: (string[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.Urns.$Properties;
    }
    interface ICheckFailure extends pulumirpc.CheckFailure.$Properties {
    }
    class CheckFailure {
        constructor(properties?: pulumirpc.CheckFailure.$Properties);
        $unknowns?: Uint8Array[];
        property: string;
        reason: string;
        static encode(message: pulumirpc.CheckFailure.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CheckFailure & pulumirpc.CheckFailure.$Shape;
    }
    namespace CheckFailure {
        interface $Properties {
            property?: (string|null);
            reason?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CheckFailure.$Properties;
    }
    interface ICustomTimeouts extends pulumirpc.CustomTimeouts.$Properties {
    }
    class CustomTimeouts {
        constructor(properties?: pulumirpc.CustomTimeouts.$Properties);
        $unknowns?: Uint8Array[];
        create: string;
        update: string;
        delete: string;
        read: string;
        static encode(message: pulumirpc.CustomTimeouts.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CustomTimeouts & pulumirpc.CustomTimeouts.$Shape;
    }
    namespace CustomTimeouts {
        interface $Properties {
            create?: (string|null);
            update?: (string|null);
            "delete"?: (string|null);
            read?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CustomTimeouts.$Properties;
    }
    interface IHookBindings extends pulumirpc.HookBindings.$Properties {
    }
    class HookBindings {
        constructor(properties?: pulumirpc.HookBindings.$Properties);
        $unknowns?: Uint8Array[];
        beforeCreate: string[];
        afterCreate: string[];
        beforeUpdate: string[];
        afterUpdate: string[];
        beforeDelete: string[];
        afterDelete: string[];
        onError: string[];
        static encode(message: pulumirpc.HookBindings.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.HookBindings & pulumirpc.HookBindings.$Shape;
    }
    namespace HookBindings {
        interface $Properties {
            beforeCreate?: (string[]|null);
            afterCreate?: (string[]|null);
            beforeUpdate?: (string[]|null);
            afterUpdate?: (string[]|null);
            beforeDelete?: (string[]|null);
            afterDelete?: (string[]|null);
            onError?: (string[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.HookBindings.$Properties;
    }
    interface IParameterization extends pulumirpc.Parameterization.$Properties {
    }
    class Parameterization {
        constructor(properties?: pulumirpc.Parameterization.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        version: string;
        parameter: Uint8Array;
        static encode(message: pulumirpc.Parameterization.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.Parameterization & pulumirpc.Parameterization.$Shape;
    }
    namespace Parameterization {
        interface $Properties {
            name?: (string|null);
            version?: (string|null);
            parameter?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.Parameterization.$Properties;
    }
    interface IAliasSpec extends pulumirpc.AliasSpec.$Properties {
    }
    class AliasSpec {
        constructor(properties?: pulumirpc.AliasSpec.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        type: string;
        stack: string;
        project: string;
        parentUrn?: (string|null);
        noParent?: (boolean|null);
        static encode(message: pulumirpc.AliasSpec.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.AliasSpec & pulumirpc.AliasSpec.$Shape;
    }
    namespace AliasSpec {
        interface $Properties {
            name?: (string|null);
            type?: (string|null);
            stack?: (string|null);
            project?: (string|null);
            parentUrn?: (string|null);
            noParent?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.AliasSpec.$Properties;
    }
    interface IAlias extends pulumirpc.Alias.$Properties {
    }
    class Alias {
        constructor(properties?: pulumirpc.Alias.$Properties);
        $unknowns?: Uint8Array[];
        urn?: (string|null);
        spec?: (pulumirpc.AliasSpec.$Properties|null);
        static encode(message: pulumirpc.Alias.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.Alias & pulumirpc.Alias.$Shape;
    }
    namespace Alias {
        interface $Properties {
            urn?: (string|null);
            spec?: (pulumirpc.AliasSpec.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.Alias.$Properties;
    }
    interface ISourcePosition extends pulumirpc.SourcePosition.$Properties {
    }
    class SourcePosition {
        constructor(properties?: pulumirpc.SourcePosition.$Properties);
        $unknowns?: Uint8Array[];
        uri: string;
        line: number;
        column: number;
        static encode(message: pulumirpc.SourcePosition.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.SourcePosition & pulumirpc.SourcePosition.$Shape;
    }
    namespace SourcePosition {
        interface $Properties {
            uri?: (string|null);
            line?: (number|null);
            column?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.SourcePosition.$Properties;
    }
    interface IInvokeResponse extends pulumirpc.InvokeResponse.$Properties {
    }
    class InvokeResponse {
        constructor(properties?: pulumirpc.InvokeResponse.$Properties);
        $unknowns?: Uint8Array[];
        return?: (Uint8Array|null);
        failures: pulumirpc.CheckFailure.$Properties[];
        unknown: boolean;
        static encode(message: pulumirpc.InvokeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.InvokeResponse & pulumirpc.InvokeResponse.$Shape;
    }
    namespace InvokeResponse {
        interface $Properties {
            "return"?: (Uint8Array|null);
            failures?: (pulumirpc.CheckFailure.$Properties[]|null);
            unknown?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.InvokeResponse.$Properties;
    }
    interface ICallResponse extends pulumirpc.CallResponse.$Properties {
    }
    class CallResponse {
        constructor(properties?: pulumirpc.CallResponse.$Properties);
        $unknowns?: Uint8Array[];
        return?: (Uint8Array|null);
        returnDependencies: { [k: string]: pulumirpc.Urns.$Properties };
        failures: pulumirpc.CheckFailure.$Properties[];
        static encode(message: pulumirpc.CallResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CallResponse & pulumirpc.CallResponse.$Shape;
    }
    namespace CallResponse {
        interface $Properties {
            "return"?: (Uint8Array|null);
            returnDependencies?: ({ [k: string]: pulumirpc.Urns.$Properties }|null);
            failures?: (pulumirpc.CheckFailure.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CallResponse.$Properties;
    }
    interface IStatus extends pulumirpc.Status.$Properties {
    }
    class Status {
        constructor(properties?: pulumirpc.Status.$Properties);
        $unknowns?: Uint8Array[];
        code: number;
        message: string;
        details: pulumirpc.StatusDetail.$Properties[];
        static encode(message: pulumirpc.Status.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.Status & pulumirpc.Status.$Shape;
    }
    namespace Status {
        interface $Properties {
            code?: (number|null);
            message?: (string|null);
            details?: (pulumirpc.StatusDetail.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.Status.$Properties;
    }
    interface IStatusDetail extends pulumirpc.StatusDetail.$Properties {
    }
    class StatusDetail {
        constructor(properties?: pulumirpc.StatusDetail.$Properties);
        $unknowns?: Uint8Array[];
        typeUrl: string;
        value: Uint8Array;
        static encode(message: pulumirpc.StatusDetail.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.StatusDetail & pulumirpc.StatusDetail.$Shape;
    }
    namespace StatusDetail {
        interface $Properties {
            typeUrl?: (string|null);
            value?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.StatusDetail.$Properties;
    }
    interface IErrorResourceInitFailed extends pulumirpc.ErrorResourceInitFailed.$Properties {
    }
    class ErrorResourceInitFailed {
        constructor(properties?: pulumirpc.ErrorResourceInitFailed.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        properties?: (Uint8Array|null);
        reasons: string[];
        inputs?: (Uint8Array|null);
        refreshBeforeUpdate: boolean;
        static encode(message: pulumirpc.ErrorResourceInitFailed.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ErrorResourceInitFailed & pulumirpc.ErrorResourceInitFailed.$Shape;
    }
    namespace ErrorResourceInitFailed {
        interface $Properties {
            id?: (string|null);
            properties?: (Uint8Array|null);
            reasons?: (string[]|null);
            inputs?: (Uint8Array|null);
            refreshBeforeUpdate?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ErrorResourceInitFailed.$Properties;
    }
    interface IInputPropertiesError extends pulumirpc.InputPropertiesError.$Properties {
    }
    class InputPropertiesError {
        constructor(properties?: pulumirpc.InputPropertiesError.$Properties);
        $unknowns?: Uint8Array[];
        errors: pulumirpc.CheckFailure.$Properties[];
        static encode(message: pulumirpc.InputPropertiesError.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.InputPropertiesError & pulumirpc.InputPropertiesError.$Shape;
    }
    namespace InputPropertiesError {
        interface $Properties {
            errors?: (pulumirpc.CheckFailure.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.InputPropertiesError.$Properties;
    }
    interface IConfigureErrorMissingKeys extends pulumirpc.ConfigureErrorMissingKeys.$Properties {
    }
    class ConfigureErrorMissingKeys {
        constructor(properties?: pulumirpc.ConfigureErrorMissingKeys.$Properties);
        $unknowns?: Uint8Array[];
        missingKeys: pulumirpc.CheckFailure.$Properties[];
        static encode(message: pulumirpc.ConfigureErrorMissingKeys.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ConfigureErrorMissingKeys & pulumirpc.ConfigureErrorMissingKeys.$Shape;
    }
    namespace ConfigureErrorMissingKeys {
        interface $Properties {
            missingKeys?: (pulumirpc.CheckFailure.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ConfigureErrorMissingKeys.$Properties;
    }
    interface IHandshakeRequest extends pulumirpc.HandshakeRequest.$Properties {
    }
    class HandshakeRequest {
        constructor(properties?: pulumirpc.HandshakeRequest.$Properties);
        $unknowns?: Uint8Array[];
        engineAddress: string;
        rootDirectory?: (string|null);
        programDirectory?: (string|null);
        configureWithUrn: boolean;
        supportsRefreshBeforeUpdate: boolean;
        invokeWithPreview: boolean;
        static encode(message: pulumirpc.HandshakeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.HandshakeRequest & pulumirpc.HandshakeRequest.$Shape;
    }
    namespace HandshakeRequest {
        interface $Properties {
            engineAddress?: (string|null);
            rootDirectory?: (string|null);
            programDirectory?: (string|null);
            configureWithUrn?: (boolean|null);
            supportsRefreshBeforeUpdate?: (boolean|null);
            invokeWithPreview?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.HandshakeRequest.$Properties;
    }
    interface IHandshakeResponse extends pulumirpc.HandshakeResponse.$Properties {
    }
    class HandshakeResponse {
        constructor(properties?: pulumirpc.HandshakeResponse.$Properties);
        $unknowns?: Uint8Array[];
        acceptSecrets: boolean;
        acceptResources: boolean;
        acceptOutputs: boolean;
        supportsAutonaming: boolean;
        static encode(message: pulumirpc.HandshakeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.HandshakeResponse & pulumirpc.HandshakeResponse.$Shape;
    }
    namespace HandshakeResponse {
        interface $Properties {
            acceptSecrets?: (boolean|null);
            acceptResources?: (boolean|null);
            acceptOutputs?: (boolean|null);
            supportsAutonaming?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.HandshakeResponse.$Properties;
    }
    interface IParameterizeRequest extends pulumirpc.ParameterizeRequest.$Properties {
    }
    class ParameterizeRequest {
        constructor(properties?: pulumirpc.ParameterizeRequest.$Properties);
        $unknowns?: Uint8Array[];
        value?: (pulumirpc.Parameterization.$Properties|null);
        static encode(message: pulumirpc.ParameterizeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ParameterizeRequest & pulumirpc.ParameterizeRequest.$Shape;
    }
    namespace ParameterizeRequest {
        interface $Properties {
            value?: (pulumirpc.Parameterization.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ParameterizeRequest.$Properties;
    }
    interface IParameterizeResponse extends pulumirpc.ParameterizeResponse.$Properties {
    }
    class ParameterizeResponse {
        constructor(properties?: pulumirpc.ParameterizeResponse.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        static encode(message: pulumirpc.ParameterizeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ParameterizeResponse & pulumirpc.ParameterizeResponse.$Shape;
    }
    namespace ParameterizeResponse {
        interface $Properties {
            name?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ParameterizeResponse.$Properties;
    }
    interface IPluginInfo extends pulumirpc.PluginInfo.$Properties {
    }
    class PluginInfo {
        constructor(properties?: pulumirpc.PluginInfo.$Properties);
        $unknowns?: Uint8Array[];
        version: string;
        static encode(message: pulumirpc.PluginInfo.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.PluginInfo & pulumirpc.PluginInfo.$Shape;
    }
    namespace PluginInfo {
        interface $Properties {
            version?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.PluginInfo.$Properties;
    }
    interface IPluginAttach extends pulumirpc.PluginAttach.$Properties {
    }
    class PluginAttach {
        constructor(properties?: pulumirpc.PluginAttach.$Properties);
        $unknowns?: Uint8Array[];
        address: string;
        static encode(message: pulumirpc.PluginAttach.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.PluginAttach & pulumirpc.PluginAttach.$Shape;
    }
    namespace PluginAttach {
        interface $Properties {
            address?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.PluginAttach.$Properties;
    }
    interface IGetSchemaResponse extends pulumirpc.GetSchemaResponse.$Properties {
    }
    class GetSchemaResponse {
        constructor(properties?: pulumirpc.GetSchemaResponse.$Properties);
        $unknowns?: Uint8Array[];
        schema: string;
        static encode(message: pulumirpc.GetSchemaResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.GetSchemaResponse & pulumirpc.GetSchemaResponse.$Shape;
    }
    namespace GetSchemaResponse {
        interface $Properties {
            schema?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.GetSchemaResponse.$Properties;
    }
    interface IConfigureRequest extends pulumirpc.ConfigureRequest.$Properties {
    }
    class ConfigureRequest {
        constructor(properties?: pulumirpc.ConfigureRequest.$Properties);
        $unknowns?: Uint8Array[];
        variables: { [k: string]: string };
        args?: (Uint8Array|null);
        acceptSecrets: boolean;
        acceptResources: boolean;
        sendsOldInputs: boolean;
        sendsOldInputsToDelete: boolean;
        id?: (string|null);
        urn?: (string|null);
        name?: (string|null);
        type?: (string|null);
        static encode(message: pulumirpc.ConfigureRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ConfigureRequest & pulumirpc.ConfigureRequest.$Shape;
    }
    namespace ConfigureRequest {
        interface $Properties {
            variables?: ({ [k: string]: string }|null);
            args?: (Uint8Array|null);
            acceptSecrets?: (boolean|null);
            acceptResources?: (boolean|null);
            sendsOldInputs?: (boolean|null);
            sendsOldInputsToDelete?: (boolean|null);
            id?: (string|null);
            urn?: (string|null);
            name?: (string|null);
            type?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ConfigureRequest.$Properties;
    }
    interface IConfigureResponse extends pulumirpc.ConfigureResponse.$Properties {
    }
    class ConfigureResponse {
        constructor(properties?: pulumirpc.ConfigureResponse.$Properties);
        $unknowns?: Uint8Array[];
        acceptSecrets: boolean;
        supportsPreview: boolean;
        acceptResources: boolean;
        acceptOutputs: boolean;
        supportsAutonaming: boolean;
        static encode(message: pulumirpc.ConfigureResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ConfigureResponse & pulumirpc.ConfigureResponse.$Shape;
    }
    namespace ConfigureResponse {
        interface $Properties {
            acceptSecrets?: (boolean|null);
            supportsPreview?: (boolean|null);
            acceptResources?: (boolean|null);
            acceptOutputs?: (boolean|null);
            supportsAutonaming?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ConfigureResponse.$Properties;
    }
    interface IAutonaming extends pulumirpc.Autonaming.$Properties {
    }
    class Autonaming {
        constructor(properties?: pulumirpc.Autonaming.$Properties);
        $unknowns?: Uint8Array[];
        proposedName: string;
        mode: number;
        static encode(message: pulumirpc.Autonaming.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.Autonaming & pulumirpc.Autonaming.$Shape;
    }
    namespace Autonaming {
        interface $Properties {
            proposedName?: (string|null);
            mode?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.Autonaming.$Properties;
    }
    interface ICheckRequest extends pulumirpc.CheckRequest.$Properties {
    }
    class CheckRequest {
        constructor(properties?: pulumirpc.CheckRequest.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        olds?: (Uint8Array|null);
        news?: (Uint8Array|null);
        randomSeed: Uint8Array;
        name: string;
        type: string;
        autonaming?: (pulumirpc.Autonaming.$Properties|null);
        static encode(message: pulumirpc.CheckRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CheckRequest & pulumirpc.CheckRequest.$Shape;
    }
    namespace CheckRequest {
        interface $Properties {
            urn?: (string|null);
            olds?: (Uint8Array|null);
            news?: (Uint8Array|null);
            randomSeed?: (Uint8Array|null);
            name?: (string|null);
            type?: (string|null);
            autonaming?: (pulumirpc.Autonaming.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CheckRequest.$Properties;
    }
    interface ICheckResponse extends pulumirpc.CheckResponse.$Properties {
    }
    class CheckResponse {
        constructor(properties?: pulumirpc.CheckResponse.$Properties);
        $unknowns?: Uint8Array[];
        inputs?: (Uint8Array|null);
        failures: pulumirpc.CheckFailure.$Properties[];
        static encode(message: pulumirpc.CheckResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CheckResponse & pulumirpc.CheckResponse.$Shape;
    }
    namespace CheckResponse {
        interface $Properties {
            inputs?: (Uint8Array|null);
            failures?: (pulumirpc.CheckFailure.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CheckResponse.$Properties;
    }
    interface IDiffRequest extends pulumirpc.DiffRequest.$Properties {
    }
    class DiffRequest {
        constructor(properties?: pulumirpc.DiffRequest.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        urn: string;
        olds?: (Uint8Array|null);
        news?: (Uint8Array|null);
        ignoreChanges: string[];
        oldInputs?: (Uint8Array|null);
        name: string;
        type: string;
        static encode(message: pulumirpc.DiffRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.DiffRequest & pulumirpc.DiffRequest.$Shape;
    }
    namespace DiffRequest {
        interface $Properties {
            id?: (string|null);
            urn?: (string|null);
            olds?: (Uint8Array|null);
            news?: (Uint8Array|null);
            ignoreChanges?: (string[]|null);
            oldInputs?: (Uint8Array|null);
            name?: (string|null);
            type?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.DiffRequest.$Properties;
    }
    interface IPropertyDiff extends pulumirpc.PropertyDiff.$Properties {
    }
    class PropertyDiff {
        constructor(properties?: pulumirpc.PropertyDiff.$Properties);
        $unknowns?: Uint8Array[];
        kind: number;
        static encode(message: pulumirpc.PropertyDiff.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.PropertyDiff & pulumirpc.PropertyDiff.$Shape;
    }
    namespace PropertyDiff {
        interface $Properties {
            kind?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.PropertyDiff.$Properties;
    }
    interface IDiffResponse extends pulumirpc.DiffResponse.$Properties {
    }
    class DiffResponse {
        constructor(properties?: pulumirpc.DiffResponse.$Properties);
        $unknowns?: Uint8Array[];
        replaces: string[];
        stables: string[];
        deleteBeforeReplace: boolean;
        changes: number;
        diffs: string[];
        detailedDiff: { [k: string]: pulumirpc.PropertyDiff.$Properties };
        static encode(message: pulumirpc.DiffResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.DiffResponse & pulumirpc.DiffResponse.$Shape;
    }
    namespace DiffResponse {
        interface $Properties {
            replaces?: (string[]|null);
            stables?: (string[]|null);
            deleteBeforeReplace?: (boolean|null);
            changes?: (number|null);
            diffs?: (string[]|null);
            detailedDiff?: ({ [k: string]: pulumirpc.PropertyDiff.$Properties }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.DiffResponse.$Properties;
    }
    interface ICreateRequest extends pulumirpc.CreateRequest.$Properties {
    }
    class CreateRequest {
        constructor(properties?: pulumirpc.CreateRequest.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        properties?: (Uint8Array|null);
        timeout: number;
        preview: boolean;
        name: string;
        type: string;
        static encode(message: pulumirpc.CreateRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CreateRequest & pulumirpc.CreateRequest.$Shape;
    }
    namespace CreateRequest {
        interface $Properties {
            urn?: (string|null);
            properties?: (Uint8Array|null);
            timeout?: (number|null);
            preview?: (boolean|null);
            name?: (string|null);
            type?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CreateRequest.$Properties;
    }
    interface ICreateResponse extends pulumirpc.CreateResponse.$Properties {
    }
    class CreateResponse {
        constructor(properties?: pulumirpc.CreateResponse.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        properties?: (Uint8Array|null);
        refreshBeforeUpdate: boolean;
        static encode(message: pulumirpc.CreateResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CreateResponse & pulumirpc.CreateResponse.$Shape;
    }
    namespace CreateResponse {
        interface $Properties {
            id?: (string|null);
            properties?: (Uint8Array|null);
            refreshBeforeUpdate?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CreateResponse.$Properties;
    }
    interface IReadRequest extends pulumirpc.ReadRequest.$Properties {
    }
    class ReadRequest {
        constructor(properties?: pulumirpc.ReadRequest.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        urn: string;
        properties?: (Uint8Array|null);
        inputs?: (Uint8Array|null);
        name: string;
        type: string;
        timeout: number;
        static encode(message: pulumirpc.ReadRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ReadRequest & pulumirpc.ReadRequest.$Shape;
    }
    namespace ReadRequest {
        interface $Properties {
            id?: (string|null);
            urn?: (string|null);
            properties?: (Uint8Array|null);
            inputs?: (Uint8Array|null);
            name?: (string|null);
            type?: (string|null);
            timeout?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ReadRequest.$Properties;
    }
    interface IReadResponse extends pulumirpc.ReadResponse.$Properties {
    }
    class ReadResponse {
        constructor(properties?: pulumirpc.ReadResponse.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        properties?: (Uint8Array|null);
        inputs?: (Uint8Array|null);
        refreshBeforeUpdate: boolean;
        static encode(message: pulumirpc.ReadResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ReadResponse & pulumirpc.ReadResponse.$Shape;
    }
    namespace ReadResponse {
        interface $Properties {
            id?: (string|null);
            properties?: (Uint8Array|null);
            inputs?: (Uint8Array|null);
            refreshBeforeUpdate?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ReadResponse.$Properties;
    }
    interface IUpdateRequest extends pulumirpc.UpdateRequest.$Properties {
    }
    class UpdateRequest {
        constructor(properties?: pulumirpc.UpdateRequest.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        urn: string;
        olds?: (Uint8Array|null);
        news?: (Uint8Array|null);
        timeout: number;
        ignoreChanges: string[];
        preview: boolean;
        oldInputs?: (Uint8Array|null);
        name: string;
        type: string;
        static encode(message: pulumirpc.UpdateRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.UpdateRequest & pulumirpc.UpdateRequest.$Shape;
    }
    namespace UpdateRequest {
        interface $Properties {
            id?: (string|null);
            urn?: (string|null);
            olds?: (Uint8Array|null);
            news?: (Uint8Array|null);
            timeout?: (number|null);
            ignoreChanges?: (string[]|null);
            preview?: (boolean|null);
            oldInputs?: (Uint8Array|null);
            name?: (string|null);
            type?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.UpdateRequest.$Properties;
    }
    interface IUpdateResponse extends pulumirpc.UpdateResponse.$Properties {
    }
    class UpdateResponse {
        constructor(properties?: pulumirpc.UpdateResponse.$Properties);
        $unknowns?: Uint8Array[];
        properties?: (Uint8Array|null);
        refreshBeforeUpdate: boolean;
        static encode(message: pulumirpc.UpdateResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.UpdateResponse & pulumirpc.UpdateResponse.$Shape;
    }
    namespace UpdateResponse {
        interface $Properties {
            properties?: (Uint8Array|null);
            refreshBeforeUpdate?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.UpdateResponse.$Properties;
    }
    interface IDeleteRequest extends pulumirpc.DeleteRequest.$Properties {
    }
    class DeleteRequest {
        constructor(properties?: pulumirpc.DeleteRequest.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        urn: string;
        properties?: (Uint8Array|null);
        timeout: number;
        oldInputs?: (Uint8Array|null);
        name: string;
        type: string;
        static encode(message: pulumirpc.DeleteRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.DeleteRequest & pulumirpc.DeleteRequest.$Shape;
    }
    namespace DeleteRequest {
        interface $Properties {
            id?: (string|null);
            urn?: (string|null);
            properties?: (Uint8Array|null);
            timeout?: (number|null);
            oldInputs?: (Uint8Array|null);
            name?: (string|null);
            type?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.DeleteRequest.$Properties;
    }
    interface IInvokeRequest extends pulumirpc.InvokeRequest.$Properties {
    }
    class InvokeRequest {
        constructor(properties?: pulumirpc.InvokeRequest.$Properties);
        $unknowns?: Uint8Array[];
        tok: string;
        args?: (Uint8Array|null);
        preview: boolean;
        static encode(message: pulumirpc.InvokeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.InvokeRequest & pulumirpc.InvokeRequest.$Shape;
    }
    namespace InvokeRequest {
        interface $Properties {
            tok?: (string|null);
            args?: (Uint8Array|null);
            preview?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.InvokeRequest.$Properties;
    }
    interface IConstructRequest extends pulumirpc.ConstructRequest.$Properties {
    }
    class ConstructRequest {
        constructor(properties?: pulumirpc.ConstructRequest.$Properties);
        $unknowns?: Uint8Array[];
        project: string;
        stack: string;
        config: { [k: string]: string };
        dryRun: boolean;
        parallel: number;
        monitorEndpoint: string;
        type: string;
        name: string;
        parent: string;
        inputs?: (Uint8Array|null);
        inputDependencies: { [k: string]: pulumirpc.Urns.$Properties };
        protect?: (boolean|null);
        providers: { [k: string]: string };
        dependencies: string[];
        configSecretKeys: string[];
        organization: string;
        additionalSecretOutputs: string[];
        customTimeouts?: (pulumirpc.CustomTimeouts.$Properties|null);
        deletedWith: string;
        deleteBeforeReplace?: (boolean|null);
        ignoreChanges: string[];
        replaceOnChanges: string[];
        retainOnDelete?: (boolean|null);
        acceptsOutputValues: boolean;
        resourceHooks?: (pulumirpc.HookBindings.$Properties|null);
        replaceWith: string[];
        aliases: pulumirpc.Alias.$Properties[];
        replacementTrigger?: (Uint8Array|null);
        static encode(message: pulumirpc.ConstructRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ConstructRequest & pulumirpc.ConstructRequest.$Shape;
    }
    namespace ConstructRequest {
        interface $Properties {
            project?: (string|null);
            stack?: (string|null);
            config?: ({ [k: string]: string }|null);
            dryRun?: (boolean|null);
            parallel?: (number|null);
            monitorEndpoint?: (string|null);
            type?: (string|null);
            name?: (string|null);
            parent?: (string|null);
            inputs?: (Uint8Array|null);
            inputDependencies?: ({ [k: string]: pulumirpc.Urns.$Properties }|null);
            protect?: (boolean|null);
            providers?: ({ [k: string]: string }|null);
            dependencies?: (string[]|null);
            configSecretKeys?: (string[]|null);
            organization?: (string|null);
            additionalSecretOutputs?: (string[]|null);
            customTimeouts?: (pulumirpc.CustomTimeouts.$Properties|null);
            deletedWith?: (string|null);
            deleteBeforeReplace?: (boolean|null);
            ignoreChanges?: (string[]|null);
            replaceOnChanges?: (string[]|null);
            retainOnDelete?: (boolean|null);
            acceptsOutputValues?: (boolean|null);
            resourceHooks?: (pulumirpc.HookBindings.$Properties|null);
            replaceWith?: (string[]|null);
            aliases?: (pulumirpc.Alias.$Properties[]|null);
            replacementTrigger?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ConstructRequest.$Properties;
    }
    interface IConstructResponse extends pulumirpc.ConstructResponse.$Properties {
    }
    class ConstructResponse {
        constructor(properties?: pulumirpc.ConstructResponse.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        state?: (Uint8Array|null);
        stateDependencies: { [k: string]: pulumirpc.Urns.$Properties };
        static encode(message: pulumirpc.ConstructResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ConstructResponse & pulumirpc.ConstructResponse.$Shape;
    }
    namespace ConstructResponse {
        interface $Properties {
            urn?: (string|null);
            state?: (Uint8Array|null);
            stateDependencies?: ({ [k: string]: pulumirpc.Urns.$Properties }|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ConstructResponse.$Properties;
    }
    interface ICallRequest extends pulumirpc.CallRequest.$Properties {
    }
    class CallRequest {
        constructor(properties?: pulumirpc.CallRequest.$Properties);
        $unknowns?: Uint8Array[];
        tok: string;
        args?: (Uint8Array|null);
        argDependencies: { [k: string]: pulumirpc.Urns.$Properties };
        project: string;
        stack: string;
        config: { [k: string]: string };
        configSecretKeys: string[];
        dryRun: boolean;
        parallel: number;
        monitorEndpoint: string;
        organization: string;
        acceptsOutputValues: boolean;
        static encode(message: pulumirpc.CallRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CallRequest & pulumirpc.CallRequest.$Shape;
    }
    namespace CallRequest {
        interface $Properties {
            tok?: (string|null);
            args?: (Uint8Array|null);
            argDependencies?: ({ [k: string]: pulumirpc.Urns.$Properties }|null);
            project?: (string|null);
            stack?: (string|null);
            config?: ({ [k: string]: string }|null);
            configSecretKeys?: (string[]|null);
            dryRun?: (boolean|null);
            parallel?: (number|null);
            monitorEndpoint?: (string|null);
            organization?: (string|null);
            acceptsOutputValues?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CallRequest.$Properties;
    }
    interface IDeploymentInfo extends pulumirpc.DeploymentInfo.$Properties {
    }
    class DeploymentInfo {
        constructor(properties?: pulumirpc.DeploymentInfo.$Properties);
        $unknowns?: Uint8Array[];
        project: string;
        stack: string;
        organization: string;
        config: { [k: string]: string };
        configSecretKeys: string[];
        dryRun: boolean;
        parallel: number;
        supportedFeatures: number[];
        static encode(message: pulumirpc.DeploymentInfo.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.DeploymentInfo & pulumirpc.DeploymentInfo.$Shape;
    }
    namespace DeploymentInfo {
        interface $Properties {
            project?: (string|null);
            stack?: (string|null);
            organization?: (string|null);
            config?: ({ [k: string]: string }|null);
            configSecretKeys?: (string[]|null);
            dryRun?: (boolean|null);
            parallel?: (number|null);
            supportedFeatures?: (number[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.DeploymentInfo.$Properties;
    }
    interface IRegisterPackageRequest extends pulumirpc.RegisterPackageRequest.$Properties {
    }
    class RegisterPackageRequest {
        constructor(properties?: pulumirpc.RegisterPackageRequest.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        version: string;
        downloadUrl: string;
        parameterization?: (pulumirpc.Parameterization.$Properties|null);
        extension?: (pulumirpc.Parameterization.$Properties|null);
        static encode(message: pulumirpc.RegisterPackageRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RegisterPackageRequest & pulumirpc.RegisterPackageRequest.$Shape;
    }
    namespace RegisterPackageRequest {
        interface $Properties {
            name?: (string|null);
            version?: (string|null);
            downloadUrl?: (string|null);
            parameterization?: (pulumirpc.Parameterization.$Properties|null);
            extension?: (pulumirpc.Parameterization.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RegisterPackageRequest.$Properties;
    }
    interface IRegisterPackageResponse extends pulumirpc.RegisterPackageResponse.$Properties {
    }
    class RegisterPackageResponse {
        constructor(properties?: pulumirpc.RegisterPackageResponse.$Properties);
        $unknowns?: Uint8Array[];
        ref: string;
        static encode(message: pulumirpc.RegisterPackageResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RegisterPackageResponse & pulumirpc.RegisterPackageResponse.$Shape;
    }
    namespace RegisterPackageResponse {
        interface $Properties {
            ref?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RegisterPackageResponse.$Properties;
    }
    interface ISupportsFeatureRequest extends pulumirpc.SupportsFeatureRequest.$Properties {
    }
    class SupportsFeatureRequest {
        constructor(properties?: pulumirpc.SupportsFeatureRequest.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        static encode(message: pulumirpc.SupportsFeatureRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.SupportsFeatureRequest & pulumirpc.SupportsFeatureRequest.$Shape;
    }
    namespace SupportsFeatureRequest {
        interface $Properties {
            id?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.SupportsFeatureRequest.$Properties;
    }
    interface ISupportsFeatureResponse extends pulumirpc.SupportsFeatureResponse.$Properties {
    }
    class SupportsFeatureResponse {
        constructor(properties?: pulumirpc.SupportsFeatureResponse.$Properties);
        $unknowns?: Uint8Array[];
        hasSupport: boolean;
        static encode(message: pulumirpc.SupportsFeatureResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.SupportsFeatureResponse & pulumirpc.SupportsFeatureResponse.$Shape;
    }
    namespace SupportsFeatureResponse {
        interface $Properties {
            hasSupport?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.SupportsFeatureResponse.$Properties;
    }
    interface IRegisterResourceRequest extends pulumirpc.RegisterResourceRequest.$Properties {
    }
    class RegisterResourceRequest {
        constructor(properties?: pulumirpc.RegisterResourceRequest.$Properties);
        $unknowns?: Uint8Array[];
        type: string;
        name: string;
        parent: string;
        custom: boolean;
        object?: (Uint8Array|null);
        protect?: (boolean|null);
        dependencies: string[];
        provider: string;
        propertyDependencies: { [k: string]: pulumirpc.Urns.$Properties };
        deleteBeforeReplace: boolean;
        version: string;
        ignoreChanges: string[];
        acceptSecrets: boolean;
        additionalSecretOutputs: string[];
        aliasURNs: string[];
        importId: string;
        customTimeouts?: (pulumirpc.CustomTimeouts.$Properties|null);
        deleteBeforeReplaceDefined: boolean;
        supportsPartialValues: boolean;
        remote: boolean;
        acceptResources: boolean;
        providers: { [k: string]: string };
        replaceOnChanges: string[];
        pluginDownloadURL: string;
        retainOnDelete?: (boolean|null);
        aliases: pulumirpc.Alias.$Properties[];
        deletedWith: string;
        aliasSpecs: boolean;
        sourcePosition?: (pulumirpc.SourcePosition.$Properties|null);
        transforms: pulumirpc.Callback.$Properties[];
        supportsResultReporting: boolean;
        packageRef: string;
        hooks?: (pulumirpc.HookBindings.$Properties|null);
        hideDiffs: string[];
        replaceWith: string[];
        replacementTrigger?: (Uint8Array|null);
        envVarMappings: { [k: string]: string };
        stateMigrations: pulumirpc.Callback.$Properties[];
        static encode(message: pulumirpc.RegisterResourceRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RegisterResourceRequest & pulumirpc.RegisterResourceRequest.$Shape;
    }
    namespace RegisterResourceRequest {
        interface $Properties {
            type?: (string|null);
            name?: (string|null);
            parent?: (string|null);
            custom?: (boolean|null);
            object?: (Uint8Array|null);
            protect?: (boolean|null);
            dependencies?: (string[]|null);
            provider?: (string|null);
            propertyDependencies?: ({ [k: string]: pulumirpc.Urns.$Properties }|null);
            deleteBeforeReplace?: (boolean|null);
            version?: (string|null);
            ignoreChanges?: (string[]|null);
            acceptSecrets?: (boolean|null);
            additionalSecretOutputs?: (string[]|null);
            aliasURNs?: (string[]|null);
            importId?: (string|null);
            customTimeouts?: (pulumirpc.CustomTimeouts.$Properties|null);
            deleteBeforeReplaceDefined?: (boolean|null);
            supportsPartialValues?: (boolean|null);
            remote?: (boolean|null);
            acceptResources?: (boolean|null);
            providers?: ({ [k: string]: string }|null);
            replaceOnChanges?: (string[]|null);
            pluginDownloadURL?: (string|null);
            retainOnDelete?: (boolean|null);
            aliases?: (pulumirpc.Alias.$Properties[]|null);
            deletedWith?: (string|null);
            aliasSpecs?: (boolean|null);
            sourcePosition?: (pulumirpc.SourcePosition.$Properties|null);
            transforms?: (pulumirpc.Callback.$Properties[]|null);
            supportsResultReporting?: (boolean|null);
            packageRef?: (string|null);
            hooks?: (pulumirpc.HookBindings.$Properties|null);
            hideDiffs?: (string[]|null);
            replaceWith?: (string[]|null);
            replacementTrigger?: (Uint8Array|null);
            envVarMappings?: ({ [k: string]: string }|null);
            stateMigrations?: (pulumirpc.Callback.$Properties[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RegisterResourceRequest.$Properties;
    }
    interface IRegisterResourceResponse extends pulumirpc.RegisterResourceResponse.$Properties {
    }
    class RegisterResourceResponse {
        constructor(properties?: pulumirpc.RegisterResourceResponse.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        id: string;
        object?: (Uint8Array|null);
        propertyDependencies: { [k: string]: pulumirpc.Urns.$Properties };
        result: number;
        unknown: boolean;
        static encode(message: pulumirpc.RegisterResourceResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RegisterResourceResponse & pulumirpc.RegisterResourceResponse.$Shape;
    }
    namespace RegisterResourceResponse {
        interface $Properties {
            urn?: (string|null);
            id?: (string|null);
            object?: (Uint8Array|null);
            propertyDependencies?: ({ [k: string]: pulumirpc.Urns.$Properties }|null);
            result?: (number|null);
            unknown?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RegisterResourceResponse.$Properties;
    }
    interface IRegisterResourceOutputsRequest extends pulumirpc.RegisterResourceOutputsRequest.$Properties {
    }
    class RegisterResourceOutputsRequest {
        constructor(properties?: pulumirpc.RegisterResourceOutputsRequest.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        outputs?: (Uint8Array|null);
        static encode(message: pulumirpc.RegisterResourceOutputsRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RegisterResourceOutputsRequest & pulumirpc.RegisterResourceOutputsRequest.$Shape;
    }
    namespace RegisterResourceOutputsRequest {
        interface $Properties {
            urn?: (string|null);
            outputs?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RegisterResourceOutputsRequest.$Properties;
    }
    interface IReadResourceRequest extends pulumirpc.ReadResourceRequest.$Properties {
    }
    class ReadResourceRequest {
        constructor(properties?: pulumirpc.ReadResourceRequest.$Properties);
        $unknowns?: Uint8Array[];
        id: string;
        type: string;
        name: string;
        parent: string;
        properties?: (Uint8Array|null);
        dependencies: string[];
        provider: string;
        version: string;
        acceptSecrets: boolean;
        additionalSecretOutputs: string[];
        acceptResources: boolean;
        pluginDownloadURL: string;
        sourcePosition?: (pulumirpc.SourcePosition.$Properties|null);
        packageRef: string;
        static encode(message: pulumirpc.ReadResourceRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ReadResourceRequest & pulumirpc.ReadResourceRequest.$Shape;
    }
    namespace ReadResourceRequest {
        interface $Properties {
            id?: (string|null);
            type?: (string|null);
            name?: (string|null);
            parent?: (string|null);
            properties?: (Uint8Array|null);
            dependencies?: (string[]|null);
            provider?: (string|null);
            version?: (string|null);
            acceptSecrets?: (boolean|null);
            additionalSecretOutputs?: (string[]|null);
            acceptResources?: (boolean|null);
            pluginDownloadURL?: (string|null);
            sourcePosition?: (pulumirpc.SourcePosition.$Properties|null);
            packageRef?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ReadResourceRequest.$Properties;
    }
    interface IReadResourceResponse extends pulumirpc.ReadResourceResponse.$Properties {
    }
    class ReadResourceResponse {
        constructor(properties?: pulumirpc.ReadResourceResponse.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        properties?: (Uint8Array|null);
        unknown: boolean;
        id: string;
        static encode(message: pulumirpc.ReadResourceResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ReadResourceResponse & pulumirpc.ReadResourceResponse.$Shape;
    }
    namespace ReadResourceResponse {
        interface $Properties {
            urn?: (string|null);
            properties?: (Uint8Array|null);
            unknown?: (boolean|null);
            id?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ReadResourceResponse.$Properties;
    }
    interface IResourceInvokeRequest extends pulumirpc.ResourceInvokeRequest.$Properties {
    }
    class ResourceInvokeRequest {
        constructor(properties?: pulumirpc.ResourceInvokeRequest.$Properties);
        $unknowns?: Uint8Array[];
        tok: string;
        args?: (Uint8Array|null);
        provider: string;
        version: string;
        acceptResources: boolean;
        pluginDownloadURL: string;
        packageRef: string;
        dependsOn: string[];
        parent: string;
        static encode(message: pulumirpc.ResourceInvokeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ResourceInvokeRequest & pulumirpc.ResourceInvokeRequest.$Shape;
    }
    namespace ResourceInvokeRequest {
        interface $Properties {
            tok?: (string|null);
            args?: (Uint8Array|null);
            provider?: (string|null);
            version?: (string|null);
            acceptResources?: (boolean|null);
            pluginDownloadURL?: (string|null);
            packageRef?: (string|null);
            dependsOn?: (string[]|null);
            parent?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ResourceInvokeRequest.$Properties;
    }
    interface IResourceCallRequest extends pulumirpc.ResourceCallRequest.$Properties {
    }
    class ResourceCallRequest {
        constructor(properties?: pulumirpc.ResourceCallRequest.$Properties);
        $unknowns?: Uint8Array[];
        tok: string;
        args?: (Uint8Array|null);
        argDependencies: { [k: string]: pulumirpc.Urns.$Properties };
        provider: string;
        version: string;
        pluginDownloadURL: string;
        packageRef: string;
        static encode(message: pulumirpc.ResourceCallRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ResourceCallRequest & pulumirpc.ResourceCallRequest.$Shape;
    }
    namespace ResourceCallRequest {
        interface $Properties {
            tok?: (string|null);
            args?: (Uint8Array|null);
            argDependencies?: ({ [k: string]: pulumirpc.Urns.$Properties }|null);
            provider?: (string|null);
            version?: (string|null);
            pluginDownloadURL?: (string|null);
            packageRef?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ResourceCallRequest.$Properties;
    }
    interface IRegisterResourceHookRequest extends pulumirpc.RegisterResourceHookRequest.$Properties {
    }
    class RegisterResourceHookRequest {
        constructor(properties?: pulumirpc.RegisterResourceHookRequest.$Properties);
        $unknowns?: Uint8Array[];
        name: string;
        callback?: (pulumirpc.Callback.$Properties|null);
        onDryRun: boolean;
        ignoreErrors: boolean;
        static encode(message: pulumirpc.RegisterResourceHookRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RegisterResourceHookRequest & pulumirpc.RegisterResourceHookRequest.$Shape;
    }
    namespace RegisterResourceHookRequest {
        interface $Properties {
            name?: (string|null);
            callback?: (pulumirpc.Callback.$Properties|null);
            onDryRun?: (boolean|null);
            ignoreErrors?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RegisterResourceHookRequest.$Properties;
    }
    interface IVersionRange extends pulumirpc.VersionRange.$Properties {
    }
    class VersionRange {
        constructor(properties?: pulumirpc.VersionRange.$Properties);
        $unknowns?: Uint8Array[];
        range: string;
        static encode(message: pulumirpc.VersionRange.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.VersionRange & pulumirpc.VersionRange.$Shape;
    }
    namespace VersionRange {
        interface $Properties {
            range?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.VersionRange.$Properties;
    }
    interface ILogRequest extends pulumirpc.LogRequest.$Properties {
    }
    class LogRequest {
        constructor(properties?: pulumirpc.LogRequest.$Properties);
        $unknowns?: Uint8Array[];
        severity: number;
        message: string;
        urn: string;
        ephemeral: boolean;
        static encode(message: pulumirpc.LogRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.LogRequest & pulumirpc.LogRequest.$Shape;
    }
    namespace LogRequest {
        interface $Properties {
            severity?: (number|null);
            message?: (string|null);
            urn?: (string|null);
            ephemeral?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.LogRequest.$Properties;
    }
    interface IRootResource extends pulumirpc.RootResource.$Properties {
    }
    class RootResource {
        constructor(properties?: pulumirpc.RootResource.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        static encode(message: pulumirpc.RootResource.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RootResource & pulumirpc.RootResource.$Shape;
    }
    namespace RootResource {
        interface $Properties {
            urn?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RootResource.$Properties;
    }
    interface ICallback extends pulumirpc.Callback.$Properties {
    }
    class Callback {
        constructor(properties?: pulumirpc.Callback.$Properties);
        $unknowns?: Uint8Array[];
        target: string;
        token: string;
        static encode(message: pulumirpc.Callback.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.Callback & pulumirpc.Callback.$Shape;
    }
    namespace Callback {
        interface $Properties {
            target?: (string|null);
            token?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.Callback.$Properties;
    }
    interface ICallbackInvokeRequest extends pulumirpc.CallbackInvokeRequest.$Properties {
    }
    class CallbackInvokeRequest {
        constructor(properties?: pulumirpc.CallbackInvokeRequest.$Properties);
        $unknowns?: Uint8Array[];
        token: string;
        request: Uint8Array;
        static encode(message: pulumirpc.CallbackInvokeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CallbackInvokeRequest & pulumirpc.CallbackInvokeRequest.$Shape;
    }
    namespace CallbackInvokeRequest {
        interface $Properties {
            token?: (string|null);
            request?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CallbackInvokeRequest.$Properties;
    }
    interface ICallbackInvokeResponse extends pulumirpc.CallbackInvokeResponse.$Properties {
    }
    class CallbackInvokeResponse {
        constructor(properties?: pulumirpc.CallbackInvokeResponse.$Properties);
        $unknowns?: Uint8Array[];
        response: Uint8Array;
        static encode(message: pulumirpc.CallbackInvokeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.CallbackInvokeResponse & pulumirpc.CallbackInvokeResponse.$Shape;
    }
    namespace CallbackInvokeResponse {
        interface $Properties {
            response?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.CallbackInvokeResponse.$Properties;
    }
    interface ITransformResourceOptions extends pulumirpc.TransformResourceOptions.$Properties {
    }
    class TransformResourceOptions {
        constructor(properties?: pulumirpc.TransformResourceOptions.$Properties);
        $unknowns?: Uint8Array[];
        dependsOn: string[];
        protect?: (boolean|null);
        ignoreChanges: string[];
        replaceOnChanges: string[];
        version: string;
        aliases: pulumirpc.Alias.$Properties[];
        provider: string;
        customTimeouts?: (pulumirpc.CustomTimeouts.$Properties|null);
        pluginDownloadURL: string;
        retainOnDelete?: (boolean|null);
        deletedWith: string;
        deleteBeforeReplace?: (boolean|null);
        additionalSecretOutputs: string[];
        providers: { [k: string]: string };
        hooks?: (pulumirpc.HookBindings.$Properties|null);
        importId: string;
        hideDiffs: string[];
        replaceWith: string[];
        replacementTrigger?: (Uint8Array|null);
        static encode(message: pulumirpc.TransformResourceOptions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.TransformResourceOptions & pulumirpc.TransformResourceOptions.$Shape;
    }
    namespace TransformResourceOptions {
        interface $Properties {
            dependsOn?: (string[]|null);
            protect?: (boolean|null);
            ignoreChanges?: (string[]|null);
            replaceOnChanges?: (string[]|null);
            version?: (string|null);
            aliases?: (pulumirpc.Alias.$Properties[]|null);
            provider?: (string|null);
            customTimeouts?: (pulumirpc.CustomTimeouts.$Properties|null);
            pluginDownloadURL?: (string|null);
            retainOnDelete?: (boolean|null);
            deletedWith?: (string|null);
            deleteBeforeReplace?: (boolean|null);
            additionalSecretOutputs?: (string[]|null);
            providers?: ({ [k: string]: string }|null);
            hooks?: (pulumirpc.HookBindings.$Properties|null);
            importId?: (string|null);
            hideDiffs?: (string[]|null);
            replaceWith?: (string[]|null);
            replacementTrigger?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.TransformResourceOptions.$Properties;
    }
    interface ITransformRequest extends pulumirpc.TransformRequest.$Properties {
    }
    class TransformRequest {
        constructor(properties?: pulumirpc.TransformRequest.$Properties);
        $unknowns?: Uint8Array[];
        type: string;
        name: string;
        custom: boolean;
        parent: string;
        properties?: (Uint8Array|null);
        options?: (pulumirpc.TransformResourceOptions.$Properties|null);
        static encode(message: pulumirpc.TransformRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.TransformRequest & pulumirpc.TransformRequest.$Shape;
    }
    namespace TransformRequest {
        interface $Properties {
            type?: (string|null);
            name?: (string|null);
            custom?: (boolean|null);
            parent?: (string|null);
            properties?: (Uint8Array|null);
            options?: (pulumirpc.TransformResourceOptions.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.TransformRequest.$Properties;
    }
    interface ITransformResponse extends pulumirpc.TransformResponse.$Properties {
    }
    class TransformResponse {
        constructor(properties?: pulumirpc.TransformResponse.$Properties);
        $unknowns?: Uint8Array[];
        properties?: (Uint8Array|null);
        options?: (pulumirpc.TransformResourceOptions.$Properties|null);
        static encode(message: pulumirpc.TransformResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.TransformResponse & pulumirpc.TransformResponse.$Shape;
    }
    namespace TransformResponse {
        interface $Properties {
            properties?: (Uint8Array|null);
            options?: (pulumirpc.TransformResourceOptions.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.TransformResponse.$Properties;
    }
    interface ITransformInvokeOptions extends pulumirpc.TransformInvokeOptions.$Properties {
    }
    class TransformInvokeOptions {
        constructor(properties?: pulumirpc.TransformInvokeOptions.$Properties);
        $unknowns?: Uint8Array[];
        provider: string;
        pluginDownloadURL: string;
        version: string;
        static encode(message: pulumirpc.TransformInvokeOptions.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.TransformInvokeOptions & pulumirpc.TransformInvokeOptions.$Shape;
    }
    namespace TransformInvokeOptions {
        interface $Properties {
            provider?: (string|null);
            pluginDownloadURL?: (string|null);
            version?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.TransformInvokeOptions.$Properties;
    }
    interface ITransformInvokeRequest extends pulumirpc.TransformInvokeRequest.$Properties {
    }
    class TransformInvokeRequest {
        constructor(properties?: pulumirpc.TransformInvokeRequest.$Properties);
        $unknowns?: Uint8Array[];
        token: string;
        args?: (Uint8Array|null);
        options?: (pulumirpc.TransformInvokeOptions.$Properties|null);
        static encode(message: pulumirpc.TransformInvokeRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.TransformInvokeRequest & pulumirpc.TransformInvokeRequest.$Shape;
    }
    namespace TransformInvokeRequest {
        interface $Properties {
            token?: (string|null);
            args?: (Uint8Array|null);
            options?: (pulumirpc.TransformInvokeOptions.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.TransformInvokeRequest.$Properties;
    }
    interface ITransformInvokeResponse extends pulumirpc.TransformInvokeResponse.$Properties {
    }
    class TransformInvokeResponse {
        constructor(properties?: pulumirpc.TransformInvokeResponse.$Properties);
        $unknowns?: Uint8Array[];
        args?: (Uint8Array|null);
        options?: (pulumirpc.TransformInvokeOptions.$Properties|null);
        static encode(message: pulumirpc.TransformInvokeResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.TransformInvokeResponse & pulumirpc.TransformInvokeResponse.$Shape;
    }
    namespace TransformInvokeResponse {
        interface $Properties {
            args?: (Uint8Array|null);
            options?: (pulumirpc.TransformInvokeOptions.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.TransformInvokeResponse.$Properties;
    }
    interface IResourceHookRequest extends pulumirpc.ResourceHookRequest.$Properties {
    }
    class ResourceHookRequest {
        constructor(properties?: pulumirpc.ResourceHookRequest.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        id: string;
        name: string;
        type: string;
        newInputs?: (Uint8Array|null);
        oldInputs?: (Uint8Array|null);
        newOutputs?: (Uint8Array|null);
        oldOutputs?: (Uint8Array|null);
        static encode(message: pulumirpc.ResourceHookRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ResourceHookRequest & pulumirpc.ResourceHookRequest.$Shape;
    }
    namespace ResourceHookRequest {
        interface $Properties {
            urn?: (string|null);
            id?: (string|null);
            name?: (string|null);
            type?: (string|null);
            newInputs?: (Uint8Array|null);
            oldInputs?: (Uint8Array|null);
            newOutputs?: (Uint8Array|null);
            oldOutputs?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ResourceHookRequest.$Properties;
    }
    interface IResourceHookResponse extends pulumirpc.ResourceHookResponse.$Properties {
    }
    class ResourceHookResponse {
        constructor(properties?: pulumirpc.ResourceHookResponse.$Properties);
        $unknowns?: Uint8Array[];
        error: string;
        static encode(message: pulumirpc.ResourceHookResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ResourceHookResponse & pulumirpc.ResourceHookResponse.$Shape;
    }
    namespace ResourceHookResponse {
        interface $Properties {
            error?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ResourceHookResponse.$Properties;
    }
    interface IErrorHookRequest extends pulumirpc.ErrorHookRequest.$Properties {
    }
    class ErrorHookRequest {
        constructor(properties?: pulumirpc.ErrorHookRequest.$Properties);
        $unknowns?: Uint8Array[];
        urn: string;
        id: string;
        name: string;
        type: string;
        newInputs?: (Uint8Array|null);
        oldInputs?: (Uint8Array|null);
        oldOutputs?: (Uint8Array|null);
        failedOperation: string;
        errors: string[];
        static encode(message: pulumirpc.ErrorHookRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ErrorHookRequest & pulumirpc.ErrorHookRequest.$Shape;
    }
    namespace ErrorHookRequest {
        interface $Properties {
            urn?: (string|null);
            id?: (string|null);
            name?: (string|null);
            type?: (string|null);
            newInputs?: (Uint8Array|null);
            oldInputs?: (Uint8Array|null);
            oldOutputs?: (Uint8Array|null);
            failedOperation?: (string|null);
            errors?: (string[]|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ErrorHookRequest.$Properties;
    }
    interface IErrorHookResponse extends pulumirpc.ErrorHookResponse.$Properties {
    }
    class ErrorHookResponse {
        constructor(properties?: pulumirpc.ErrorHookResponse.$Properties);
        $unknowns?: Uint8Array[];
        error: string;
        retry: boolean;
        static encode(message: pulumirpc.ErrorHookResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ErrorHookResponse & pulumirpc.ErrorHookResponse.$Shape;
    }
    namespace ErrorHookResponse {
        interface $Properties {
            error?: (string|null);
            retry?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ErrorHookResponse.$Properties;
    }
    interface IProgramInfo extends pulumirpc.ProgramInfo.$Properties {
    }
    class ProgramInfo {
        constructor(properties?: pulumirpc.ProgramInfo.$Properties);
        $unknowns?: Uint8Array[];
        rootDirectory: string;
        programDirectory: string;
        entryPoint: string;
        runtimeOptions?: (Uint8Array|null);
        static encode(message: pulumirpc.ProgramInfo.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.ProgramInfo & pulumirpc.ProgramInfo.$Shape;
    }
    namespace ProgramInfo {
        interface $Properties {
            rootDirectory?: (string|null);
            programDirectory?: (string|null);
            entryPoint?: (string|null);
            runtimeOptions?: (Uint8Array|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.ProgramInfo.$Properties;
    }
    interface IRunRequest extends pulumirpc.RunRequest.$Properties {
    }
    class RunRequest {
        constructor(properties?: pulumirpc.RunRequest.$Properties);
        $unknowns?: Uint8Array[];
        project: string;
        stack: string;
        pwd: string;
        program: string;
        config: { [k: string]: string };
        dryRun: boolean;
        parallel: number;
        monitorAddress: string;
        configSecretKeys: string[];
        organization: string;
        info?: (pulumirpc.ProgramInfo.$Properties|null);
        static encode(message: pulumirpc.RunRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RunRequest & pulumirpc.RunRequest.$Shape;
    }
    namespace RunRequest {
        interface $Properties {
            project?: (string|null);
            stack?: (string|null);
            pwd?: (string|null);
            program?: (string|null);
            config?: ({ [k: string]: string }|null);
            dryRun?: (boolean|null);
            parallel?: (number|null);
            monitorAddress?: (string|null);
            configSecretKeys?: (string[]|null);
            organization?: (string|null);
            info?: (pulumirpc.ProgramInfo.$Properties|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RunRequest.$Properties;
    }
    interface IRunResponse extends pulumirpc.RunResponse.$Properties {
    }
    class RunResponse {
        constructor(properties?: pulumirpc.RunResponse.$Properties);
        $unknowns?: Uint8Array[];
        error: string;
        bail: boolean;
        static encode(message: pulumirpc.RunResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RunResponse & pulumirpc.RunResponse.$Shape;
    }
    namespace RunResponse {
        interface $Properties {
            error?: (string|null);
            bail?: (boolean|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RunResponse.$Properties;
    }
    interface IRunPluginRequest extends pulumirpc.RunPluginRequest.$Properties {
    }
    class RunPluginRequest {
        constructor(properties?: pulumirpc.RunPluginRequest.$Properties);
        $unknowns?: Uint8Array[];
        pwd: string;
        program: string;
        argv: string[];
        env: string[];
        info?: (pulumirpc.ProgramInfo.$Properties|null);
        kind: string;
        name: string;
        static encode(message: pulumirpc.RunPluginRequest.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RunPluginRequest & pulumirpc.RunPluginRequest.$Shape;
    }
    namespace RunPluginRequest {
        interface $Properties {
            pwd?: (string|null);
            program?: (string|null);
            argv?: (string[]|null);
            env?: (string[]|null);
            info?: (pulumirpc.ProgramInfo.$Properties|null);
            kind?: (string|null);
            name?: (string|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RunPluginRequest.$Properties;
    }
    interface IRunPluginResponse extends pulumirpc.RunPluginResponse.$Properties {
    }
    class RunPluginResponse {
        constructor(properties?: pulumirpc.RunPluginResponse.$Properties);
        $unknowns?: Uint8Array[];
        stdout?: (Uint8Array|null);
        stderr?: (Uint8Array|null);
        exitCode?: (number|null);
        static encode(message: pulumirpc.RunPluginResponse.$Properties, writer?: $protobuf.Writer): $protobuf.Writer;
        static decode(reader: ($protobuf.Reader|Uint8Array), length?: number): pulumirpc.RunPluginResponse & pulumirpc.RunPluginResponse.$Shape;
    }
    namespace RunPluginResponse {
        interface $Properties {
            stdout?: (Uint8Array|null);
            stderr?: (Uint8Array|null);
            exitCode?: (number|null);
            $unknowns?: Uint8Array[];
        }
        type $Shape = pulumirpc.RunPluginResponse.$Properties;
    }
}
