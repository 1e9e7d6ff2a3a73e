// Generated from proto/pulumi.proto by scripts/generate-proto. Do not edit.
import $protobuf from "protobufjs/minimal.js";
// Common aliases
const $Reader = $protobuf.Reader, $Writer = $protobuf.Writer, $util = $protobuf.util;
const $Object = $util.global.Object, $undefined = $util.global.undefined, $Error = $util.global.Error, $RangeError = $util.global.RangeError;
// Exported root namespace
const $root = $protobuf.roots["pulumi"] || ($protobuf.roots["pulumi"] = {});
export const pulumirpc = $root.pulumirpc = (() => {
    const pulumirpc = {};
    pulumirpc.Empty = (function() {
        const Empty = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        Empty.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        Empty.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.Empty();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                reader.skipType(tag & 7, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return Empty;
    })();
    pulumirpc.Urns = (function() {
        const Urns = function (properties) {
            this.urns = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        Urns.prototype.urns = $util.emptyArray;
        Urns.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urns != null && message.urns.length)
                for (let i = 0; i < message.urns.length; ++i)
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.urns[i]);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        Urns.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.Urns();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if (!(message.urns && message.urns.length))
                            message.urns = [];
                        message.urns.push(reader.stringVerify());
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return Urns;
    })();
    pulumirpc.CheckFailure = (function() {
        const CheckFailure = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CheckFailure.prototype.property = "";
        CheckFailure.prototype.reason = "";
        CheckFailure.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.property != null && $Object.hasOwnProperty.call(message, "property") && message.property !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.property);
            if (message.reason != null && $Object.hasOwnProperty.call(message, "reason") && message.reason !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.reason);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CheckFailure.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CheckFailure();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.property = value;
                        else
                            delete message.property;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.reason = value;
                        else
                            delete message.reason;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CheckFailure;
    })();
    pulumirpc.CustomTimeouts = (function() {
        const CustomTimeouts = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CustomTimeouts.prototype.create = "";
        CustomTimeouts.prototype.update = "";
        CustomTimeouts.prototype["delete"] = "";
        CustomTimeouts.prototype.read = "";
        CustomTimeouts.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.create != null && $Object.hasOwnProperty.call(message, "create") && message.create !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.create);
            if (message.update != null && $Object.hasOwnProperty.call(message, "update") && message.update !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.update);
            if (message["delete"] != null && $Object.hasOwnProperty.call(message, "delete") && message["delete"] !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message["delete"]);
            if (message.read != null && $Object.hasOwnProperty.call(message, "read") && message.read !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.read);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CustomTimeouts.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CustomTimeouts();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.create = value;
                        else
                            delete message.create;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.update = value;
                        else
                            delete message.update;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message["delete"] = value;
                        else
                            delete message["delete"];
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.read = value;
                        else
                            delete message.read;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CustomTimeouts;
    })();
    pulumirpc.HookBindings = (function() {
        const HookBindings = function (properties) {
            this.beforeCreate = [];
            this.afterCreate = [];
            this.beforeUpdate = [];
            this.afterUpdate = [];
            this.beforeDelete = [];
            this.afterDelete = [];
            this.onError = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        HookBindings.prototype.beforeCreate = $util.emptyArray;
        HookBindings.prototype.afterCreate = $util.emptyArray;
        HookBindings.prototype.beforeUpdate = $util.emptyArray;
        HookBindings.prototype.afterUpdate = $util.emptyArray;
        HookBindings.prototype.beforeDelete = $util.emptyArray;
        HookBindings.prototype.afterDelete = $util.emptyArray;
        HookBindings.prototype.onError = $util.emptyArray;
        HookBindings.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.beforeCreate != null && message.beforeCreate.length)
                for (let i = 0; i < message.beforeCreate.length; ++i)
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.beforeCreate[i]);
            if (message.afterCreate != null && message.afterCreate.length)
                for (let i = 0; i < message.afterCreate.length; ++i)
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.afterCreate[i]);
            if (message.beforeUpdate != null && message.beforeUpdate.length)
                for (let i = 0; i < message.beforeUpdate.length; ++i)
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.beforeUpdate[i]);
            if (message.afterUpdate != null && message.afterUpdate.length)
                for (let i = 0; i < message.afterUpdate.length; ++i)
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.afterUpdate[i]);
            if (message.beforeDelete != null && message.beforeDelete.length)
                for (let i = 0; i < message.beforeDelete.length; ++i)
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.beforeDelete[i]);
            if (message.afterDelete != null && message.afterDelete.length)
                for (let i = 0; i < message.afterDelete.length; ++i)
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.afterDelete[i]);
            if (message.onError != null && message.onError.length)
                for (let i = 0; i < message.onError.length; ++i)
                    writer.uint32(/* id 7, wireType 2 =*/58).string(message.onError[i]);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        HookBindings.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.HookBindings();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if (!(message.beforeCreate && message.beforeCreate.length))
                            message.beforeCreate = [];
                        message.beforeCreate.push(reader.stringVerify());
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if (!(message.afterCreate && message.afterCreate.length))
                            message.afterCreate = [];
                        message.afterCreate.push(reader.stringVerify());
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (!(message.beforeUpdate && message.beforeUpdate.length))
                            message.beforeUpdate = [];
                        message.beforeUpdate.push(reader.stringVerify());
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if (!(message.afterUpdate && message.afterUpdate.length))
                            message.afterUpdate = [];
                        message.afterUpdate.push(reader.stringVerify());
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if (!(message.beforeDelete && message.beforeDelete.length))
                            message.beforeDelete = [];
                        message.beforeDelete.push(reader.stringVerify());
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if (!(message.afterDelete && message.afterDelete.length))
                            message.afterDelete = [];
                        message.afterDelete.push(reader.stringVerify());
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if (!(message.onError && message.onError.length))
                            message.onError = [];
                        message.onError.push(reader.stringVerify());
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return HookBindings;
    })();
    pulumirpc.Parameterization = (function() {
        const Parameterization = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        Parameterization.prototype.name = "";
        Parameterization.prototype.version = "";
        Parameterization.prototype.parameter = $util.newBuffer([]);
        Parameterization.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.version);
            if (message.parameter != null && $Object.hasOwnProperty.call(message, "parameter") && message.parameter.length)
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.parameter);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        Parameterization.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.Parameterization();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.bytes()).length)
                            message.parameter = value;
                        else
                            delete message.parameter;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return Parameterization;
    })();
    pulumirpc.AliasSpec = (function() {
        const AliasSpec = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        AliasSpec.prototype.name = "";
        AliasSpec.prototype.type = "";
        AliasSpec.prototype.stack = "";
        AliasSpec.prototype.project = "";
        AliasSpec.prototype.parentUrn = null;
        AliasSpec.prototype.noParent = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(AliasSpec.prototype, "_parentUrn", {
            get: $util.oneOfGetter($oneOfFields = ["parentUrn"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(AliasSpec.prototype, "_noParent", {
            get: $util.oneOfGetter($oneOfFields = ["noParent"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        AliasSpec.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.type);
            if (message.stack != null && $Object.hasOwnProperty.call(message, "stack") && message.stack !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.stack);
            if (message.project != null && $Object.hasOwnProperty.call(message, "project") && message.project !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.project);
            if (message.parentUrn != null && $Object.hasOwnProperty.call(message, "parentUrn"))
                writer.uint32(/* id 5, wireType 2 =*/42).string(message.parentUrn);
            if (message.noParent != null && $Object.hasOwnProperty.call(message, "noParent"))
                writer.uint32(/* id 6, wireType 0 =*/48).bool(message.noParent);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        AliasSpec.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.AliasSpec();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.stack = value;
                        else
                            delete message.stack;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.project = value;
                        else
                            delete message.project;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.parentUrn = reader.stringVerify();
                        message._parentUrn = "parentUrn";
                        continue;
                    }
                case 6: {
                        if (wireType !== 0)
                            break;
                        message.noParent = reader.bool();
                        message._noParent = "noParent";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return AliasSpec;
    })();
    pulumirpc.Alias = (function() {
        const Alias = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        Alias.prototype.urn = null;
        Alias.prototype.spec = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(Alias.prototype, "_urn", {
            get: $util.oneOfGetter($oneOfFields = ["urn"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        Alias.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn"))
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.spec != null && $Object.hasOwnProperty.call(message, "spec"))
                $root.pulumirpc.AliasSpec.encode(message.spec, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        Alias.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.Alias();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message.urn = reader.stringVerify();
                        message._urn = "urn";
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.spec = $root.pulumirpc.AliasSpec.decode(reader, reader.size(), $undefined, _depth + 1, message.spec);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return Alias;
    })();
    pulumirpc.SourcePosition = (function() {
        const SourcePosition = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        SourcePosition.prototype.uri = "";
        SourcePosition.prototype.line = 0;
        SourcePosition.prototype.column = 0;
        SourcePosition.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.uri != null && $Object.hasOwnProperty.call(message, "uri") && message.uri !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.uri);
            if (message.line != null && $Object.hasOwnProperty.call(message, "line") && message.line !== 0)
                writer.uint32(/* id 2, wireType 0 =*/16).int32(message.line);
            if (message.column != null && $Object.hasOwnProperty.call(message, "column") && message.column !== 0)
                writer.uint32(/* id 3, wireType 0 =*/24).int32(message.column);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        SourcePosition.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.SourcePosition();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.uri = value;
                        else
                            delete message.uri;
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.line = value;
                        else
                            delete message.line;
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.column = value;
                        else
                            delete message.column;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return SourcePosition;
    })();
    pulumirpc.InvokeResponse = (function() {
        const InvokeResponse = function (properties) {
            this.failures = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        InvokeResponse.prototype["return"] = null;
        InvokeResponse.prototype.failures = $util.emptyArray;
        InvokeResponse.prototype.unknown = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(InvokeResponse.prototype, "_return", {
            get: $util.oneOfGetter($oneOfFields = ["return"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        InvokeResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message["return"] != null && $Object.hasOwnProperty.call(message, "return"))
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message["return"]);
            if (message.failures != null && message.failures.length)
                for (let i = 0; i < message.failures.length; ++i)
                    $root.pulumirpc.CheckFailure.encode(message.failures[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
            if (message.unknown != null && $Object.hasOwnProperty.call(message, "unknown") && message.unknown !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.unknown);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        InvokeResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.InvokeResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message["return"] = reader.bytes();
                        message._return = "return";
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if (!(message.failures && message.failures.length))
                            message.failures = [];
                        message.failures.push($root.pulumirpc.CheckFailure.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.unknown = value;
                        else
                            delete message.unknown;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return InvokeResponse;
    })();
    pulumirpc.CallResponse = (function() {
        const CallResponse = function (properties) {
            this.returnDependencies = {};
            this.failures = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CallResponse.prototype["return"] = null;
        CallResponse.prototype.returnDependencies = $util.emptyObject;
        CallResponse.prototype.failures = $util.emptyArray;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(CallResponse.prototype, "_return", {
            get: $util.oneOfGetter($oneOfFields = ["return"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        CallResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message["return"] != null && $Object.hasOwnProperty.call(message, "return"))
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message["return"]);
            if (message.returnDependencies != null && $Object.hasOwnProperty.call(message, "returnDependencies"))
                for (let keys = $Object.keys(message.returnDependencies), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 2, wireType 2 =*/18).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.Urns.encode(message.returnDependencies[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.failures != null && message.failures.length)
                for (let i = 0; i < message.failures.length; ++i)
                    $root.pulumirpc.CheckFailure.encode(message.failures[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CallResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CallResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message["return"] = reader.bytes();
                        message._return = "return";
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if (message.returnDependencies === $util.emptyObject)
                            message.returnDependencies = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.Urns.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.returnDependencies, key);
                        message.returnDependencies[key] = value || new $root.pulumirpc.Urns();
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (!(message.failures && message.failures.length))
                            message.failures = [];
                        message.failures.push($root.pulumirpc.CheckFailure.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CallResponse;
    })();
    pulumirpc.Status = (function() {
        const Status = function (properties) {
            this.details = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        Status.prototype.code = 0;
        Status.prototype.message = "";
        Status.prototype.details = $util.emptyArray;
        Status.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.code != null && $Object.hasOwnProperty.call(message, "code") && message.code !== 0)
                writer.uint32(/* id 1, wireType 0 =*/8).int32(message.code);
            if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.message);
            if (message.details != null && message.details.length)
                for (let i = 0; i < message.details.length; ++i)
                    $root.pulumirpc.StatusDetail.encode(message.details[i], writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        Status.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.Status();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.code = value;
                        else
                            delete message.code;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.message = value;
                        else
                            delete message.message;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (!(message.details && message.details.length))
                            message.details = [];
                        message.details.push($root.pulumirpc.StatusDetail.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return Status;
    })();
    pulumirpc.StatusDetail = (function() {
        const StatusDetail = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        StatusDetail.prototype.typeUrl = "";
        StatusDetail.prototype.value = $util.newBuffer([]);
        StatusDetail.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.typeUrl != null && $Object.hasOwnProperty.call(message, "typeUrl") && message.typeUrl !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.typeUrl);
            if (message.value != null && $Object.hasOwnProperty.call(message, "value") && message.value.length)
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.value);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        StatusDetail.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.StatusDetail();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.typeUrl = value;
                        else
                            delete message.typeUrl;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.bytes()).length)
                            message.value = value;
                        else
                            delete message.value;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return StatusDetail;
    })();
    pulumirpc.ErrorResourceInitFailed = (function() {
        const ErrorResourceInitFailed = function (properties) {
            this.reasons = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ErrorResourceInitFailed.prototype.id = "";
        ErrorResourceInitFailed.prototype.properties = null;
        ErrorResourceInitFailed.prototype.reasons = $util.emptyArray;
        ErrorResourceInitFailed.prototype.inputs = null;
        ErrorResourceInitFailed.prototype.refreshBeforeUpdate = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ErrorResourceInitFailed.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ErrorResourceInitFailed.prototype, "_inputs", {
            get: $util.oneOfGetter($oneOfFields = ["inputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ErrorResourceInitFailed.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.properties);
            if (message.reasons != null && message.reasons.length)
                for (let i = 0; i < message.reasons.length; ++i)
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.reasons[i]);
            if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs"))
                writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.inputs);
            if (message.refreshBeforeUpdate != null && $Object.hasOwnProperty.call(message, "refreshBeforeUpdate") && message.refreshBeforeUpdate !== false)
                writer.uint32(/* id 5, wireType 0 =*/40).bool(message.refreshBeforeUpdate);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ErrorResourceInitFailed.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ErrorResourceInitFailed();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (!(message.reasons && message.reasons.length))
                            message.reasons = [];
                        message.reasons.push(reader.stringVerify());
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        message.inputs = reader.bytes();
                        message._inputs = "inputs";
                        continue;
                    }
                case 5: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.refreshBeforeUpdate = value;
                        else
                            delete message.refreshBeforeUpdate;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ErrorResourceInitFailed;
    })();
    pulumirpc.InputPropertiesError = (function() {
        const InputPropertiesError = function (properties) {
            this.errors = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        InputPropertiesError.prototype.errors = $util.emptyArray;
        InputPropertiesError.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.errors != null && message.errors.length)
                for (let i = 0; i < message.errors.length; ++i)
                    $root.pulumirpc.CheckFailure.encode(message.errors[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        InputPropertiesError.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.InputPropertiesError();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if (!(message.errors && message.errors.length))
                            message.errors = [];
                        message.errors.push($root.pulumirpc.CheckFailure.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return InputPropertiesError;
    })();
    pulumirpc.ConfigureErrorMissingKeys = (function() {
        const ConfigureErrorMissingKeys = function (properties) {
            this.missingKeys = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ConfigureErrorMissingKeys.prototype.missingKeys = $util.emptyArray;
        ConfigureErrorMissingKeys.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.missingKeys != null && message.missingKeys.length)
                for (let i = 0; i < message.missingKeys.length; ++i)
                    $root.pulumirpc.CheckFailure.encode(message.missingKeys[i], writer.uint32(/* id 1, wireType 2 =*/10).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ConfigureErrorMissingKeys.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ConfigureErrorMissingKeys();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if (!(message.missingKeys && message.missingKeys.length))
                            message.missingKeys = [];
                        message.missingKeys.push($root.pulumirpc.CheckFailure.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ConfigureErrorMissingKeys;
    })();
    pulumirpc.HandshakeRequest = (function() {
        const HandshakeRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        HandshakeRequest.prototype.engineAddress = "";
        HandshakeRequest.prototype.rootDirectory = null;
        HandshakeRequest.prototype.programDirectory = null;
        HandshakeRequest.prototype.configureWithUrn = false;
        HandshakeRequest.prototype.supportsRefreshBeforeUpdate = false;
        HandshakeRequest.prototype.invokeWithPreview = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(HandshakeRequest.prototype, "_rootDirectory", {
            get: $util.oneOfGetter($oneOfFields = ["rootDirectory"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(HandshakeRequest.prototype, "_programDirectory", {
            get: $util.oneOfGetter($oneOfFields = ["programDirectory"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        HandshakeRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.engineAddress != null && $Object.hasOwnProperty.call(message, "engineAddress") && message.engineAddress !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.engineAddress);
            if (message.rootDirectory != null && $Object.hasOwnProperty.call(message, "rootDirectory"))
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.rootDirectory);
            if (message.programDirectory != null && $Object.hasOwnProperty.call(message, "programDirectory"))
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.programDirectory);
            if (message.configureWithUrn != null && $Object.hasOwnProperty.call(message, "configureWithUrn") && message.configureWithUrn !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.configureWithUrn);
            if (message.supportsRefreshBeforeUpdate != null && $Object.hasOwnProperty.call(message, "supportsRefreshBeforeUpdate") && message.supportsRefreshBeforeUpdate !== false)
                writer.uint32(/* id 6, wireType 0 =*/48).bool(message.supportsRefreshBeforeUpdate);
            if (message.invokeWithPreview != null && $Object.hasOwnProperty.call(message, "invokeWithPreview") && message.invokeWithPreview !== false)
                writer.uint32(/* id 7, wireType 0 =*/56).bool(message.invokeWithPreview);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        HandshakeRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.HandshakeRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.engineAddress = value;
                        else
                            delete message.engineAddress;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.rootDirectory = reader.stringVerify();
                        message._rootDirectory = "rootDirectory";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.programDirectory = reader.stringVerify();
                        message._programDirectory = "programDirectory";
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.configureWithUrn = value;
                        else
                            delete message.configureWithUrn;
                        continue;
                    }
                case 6: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.supportsRefreshBeforeUpdate = value;
                        else
                            delete message.supportsRefreshBeforeUpdate;
                        continue;
                    }
                case 7: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.invokeWithPreview = value;
                        else
                            delete message.invokeWithPreview;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return HandshakeRequest;
    })();
    pulumirpc.HandshakeResponse = (function() {
        const HandshakeResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        HandshakeResponse.prototype.acceptSecrets = false;
        HandshakeResponse.prototype.acceptResources = false;
        HandshakeResponse.prototype.acceptOutputs = false;
        HandshakeResponse.prototype.supportsAutonaming = false;
        HandshakeResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.acceptSecrets != null && $Object.hasOwnProperty.call(message, "acceptSecrets") && message.acceptSecrets !== false)
                writer.uint32(/* id 1, wireType 0 =*/8).bool(message.acceptSecrets);
            if (message.acceptResources != null && $Object.hasOwnProperty.call(message, "acceptResources") && message.acceptResources !== false)
                writer.uint32(/* id 2, wireType 0 =*/16).bool(message.acceptResources);
            if (message.acceptOutputs != null && $Object.hasOwnProperty.call(message, "acceptOutputs") && message.acceptOutputs !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.acceptOutputs);
            if (message.supportsAutonaming != null && $Object.hasOwnProperty.call(message, "supportsAutonaming") && message.supportsAutonaming !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.supportsAutonaming);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        HandshakeResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.HandshakeResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptSecrets = value;
                        else
                            delete message.acceptSecrets;
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptResources = value;
                        else
                            delete message.acceptResources;
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptOutputs = value;
                        else
                            delete message.acceptOutputs;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.supportsAutonaming = value;
                        else
                            delete message.supportsAutonaming;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return HandshakeResponse;
    })();
    pulumirpc.ParameterizeRequest = (function() {
        const ParameterizeRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ParameterizeRequest.prototype.value = null;
        ParameterizeRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.value != null && $Object.hasOwnProperty.call(message, "value"))
                $root.pulumirpc.Parameterization.encode(message.value, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ParameterizeRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ParameterizeRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.value = $root.pulumirpc.Parameterization.decode(reader, reader.size(), $undefined, _depth + 1, message.value);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ParameterizeRequest;
    })();
    pulumirpc.ParameterizeResponse = (function() {
        const ParameterizeResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ParameterizeResponse.prototype.name = "";
        ParameterizeResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ParameterizeResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ParameterizeResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ParameterizeResponse;
    })();
    pulumirpc.PluginInfo = (function() {
        const PluginInfo = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        PluginInfo.prototype.version = "";
        PluginInfo.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.version);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        PluginInfo.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.PluginInfo();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return PluginInfo;
    })();
    pulumirpc.PluginAttach = (function() {
        const PluginAttach = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        PluginAttach.prototype.address = "";
        PluginAttach.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.address != null && $Object.hasOwnProperty.call(message, "address") && message.address !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.address);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        PluginAttach.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.PluginAttach();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.address = value;
                        else
                            delete message.address;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return PluginAttach;
    })();
    pulumirpc.GetSchemaResponse = (function() {
        const GetSchemaResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        GetSchemaResponse.prototype.schema = "";
        GetSchemaResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.schema != null && $Object.hasOwnProperty.call(message, "schema") && message.schema !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.schema);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        GetSchemaResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.GetSchemaResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.schema = value;
                        else
                            delete message.schema;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return GetSchemaResponse;
    })();
    pulumirpc.ConfigureRequest = (function() {
        const ConfigureRequest = function (properties) {
            this.variables = {};
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ConfigureRequest.prototype.variables = $util.emptyObject;
        ConfigureRequest.prototype.args = null;
        ConfigureRequest.prototype.acceptSecrets = false;
        ConfigureRequest.prototype.acceptResources = false;
        ConfigureRequest.prototype.sendsOldInputs = false;
        ConfigureRequest.prototype.sendsOldInputsToDelete = false;
        ConfigureRequest.prototype.id = null;
        ConfigureRequest.prototype.urn = null;
        ConfigureRequest.prototype.name = null;
        ConfigureRequest.prototype.type = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConfigureRequest.prototype, "_args", {
            get: $util.oneOfGetter($oneOfFields = ["args"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConfigureRequest.prototype, "_id", {
            get: $util.oneOfGetter($oneOfFields = ["id"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConfigureRequest.prototype, "_urn", {
            get: $util.oneOfGetter($oneOfFields = ["urn"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConfigureRequest.prototype, "_name", {
            get: $util.oneOfGetter($oneOfFields = ["name"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConfigureRequest.prototype, "_type", {
            get: $util.oneOfGetter($oneOfFields = ["type"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ConfigureRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.variables != null && $Object.hasOwnProperty.call(message, "variables"))
                for (let keys = $Object.keys(message.variables), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 1, wireType 2 =*/10).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.variables[keys[i]]).ldelim();
            if (message.args != null && $Object.hasOwnProperty.call(message, "args"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.args);
            if (message.acceptSecrets != null && $Object.hasOwnProperty.call(message, "acceptSecrets") && message.acceptSecrets !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.acceptSecrets);
            if (message.acceptResources != null && $Object.hasOwnProperty.call(message, "acceptResources") && message.acceptResources !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.acceptResources);
            if (message.sendsOldInputs != null && $Object.hasOwnProperty.call(message, "sendsOldInputs") && message.sendsOldInputs !== false)
                writer.uint32(/* id 5, wireType 0 =*/40).bool(message.sendsOldInputs);
            if (message.sendsOldInputsToDelete != null && $Object.hasOwnProperty.call(message, "sendsOldInputsToDelete") && message.sendsOldInputsToDelete !== false)
                writer.uint32(/* id 6, wireType 0 =*/48).bool(message.sendsOldInputsToDelete);
            if (message.id != null && $Object.hasOwnProperty.call(message, "id"))
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.id);
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn"))
                writer.uint32(/* id 8, wireType 2 =*/66).string(message.urn);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name"))
                writer.uint32(/* id 9, wireType 2 =*/74).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type"))
                writer.uint32(/* id 10, wireType 2 =*/82).string(message.type);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ConfigureRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ConfigureRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if (message.variables === $util.emptyObject)
                            message.variables = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.variables, key);
                        message.variables[key] = value;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.args = reader.bytes();
                        message._args = "args";
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptSecrets = value;
                        else
                            delete message.acceptSecrets;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptResources = value;
                        else
                            delete message.acceptResources;
                        continue;
                    }
                case 5: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.sendsOldInputs = value;
                        else
                            delete message.sendsOldInputs;
                        continue;
                    }
                case 6: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.sendsOldInputsToDelete = value;
                        else
                            delete message.sendsOldInputsToDelete;
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        message.id = reader.stringVerify();
                        message._id = "id";
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        message.urn = reader.stringVerify();
                        message._urn = "urn";
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        message.name = reader.stringVerify();
                        message._name = "name";
                        continue;
                    }
                case 10: {
                        if (wireType !== 2)
                            break;
                        message.type = reader.stringVerify();
                        message._type = "type";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ConfigureRequest;
    })();
    pulumirpc.ConfigureResponse = (function() {
        const ConfigureResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ConfigureResponse.prototype.acceptSecrets = false;
        ConfigureResponse.prototype.supportsPreview = false;
        ConfigureResponse.prototype.acceptResources = false;
        ConfigureResponse.prototype.acceptOutputs = false;
        ConfigureResponse.prototype.supportsAutonaming = false;
        ConfigureResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.acceptSecrets != null && $Object.hasOwnProperty.call(message, "acceptSecrets") && message.acceptSecrets !== false)
                writer.uint32(/* id 1, wireType 0 =*/8).bool(message.acceptSecrets);
            if (message.supportsPreview != null && $Object.hasOwnProperty.call(message, "supportsPreview") && message.supportsPreview !== false)
                writer.uint32(/* id 2, wireType 0 =*/16).bool(message.supportsPreview);
            if (message.acceptResources != null && $Object.hasOwnProperty.call(message, "acceptResources") && message.acceptResources !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.acceptResources);
            if (message.acceptOutputs != null && $Object.hasOwnProperty.call(message, "acceptOutputs") && message.acceptOutputs !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.acceptOutputs);
            if (message.supportsAutonaming != null && $Object.hasOwnProperty.call(message, "supportsAutonaming") && message.supportsAutonaming !== false)
                writer.uint32(/* id 5, wireType 0 =*/40).bool(message.supportsAutonaming);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ConfigureResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ConfigureResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptSecrets = value;
                        else
                            delete message.acceptSecrets;
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.supportsPreview = value;
                        else
                            delete message.supportsPreview;
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptResources = value;
                        else
                            delete message.acceptResources;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptOutputs = value;
                        else
                            delete message.acceptOutputs;
                        continue;
                    }
                case 5: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.supportsAutonaming = value;
                        else
                            delete message.supportsAutonaming;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ConfigureResponse;
    })();
    pulumirpc.Autonaming = (function() {
        const Autonaming = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        Autonaming.prototype.proposedName = "";
        Autonaming.prototype.mode = 0;
        Autonaming.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.proposedName != null && $Object.hasOwnProperty.call(message, "proposedName") && message.proposedName !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.proposedName);
            if (message.mode != null && $Object.hasOwnProperty.call(message, "mode") && message.mode !== 0)
                writer.uint32(/* id 2, wireType 0 =*/16).int32(message.mode);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        Autonaming.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.Autonaming();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.proposedName = value;
                        else
                            delete message.proposedName;
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.mode = value;
                        else
                            delete message.mode;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return Autonaming;
    })();
    pulumirpc.CheckRequest = (function() {
        const CheckRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CheckRequest.prototype.urn = "";
        CheckRequest.prototype.olds = null;
        CheckRequest.prototype.news = null;
        CheckRequest.prototype.randomSeed = $util.newBuffer([]);
        CheckRequest.prototype.name = "";
        CheckRequest.prototype.type = "";
        CheckRequest.prototype.autonaming = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(CheckRequest.prototype, "_olds", {
            get: $util.oneOfGetter($oneOfFields = ["olds"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(CheckRequest.prototype, "_news", {
            get: $util.oneOfGetter($oneOfFields = ["news"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        CheckRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.olds != null && $Object.hasOwnProperty.call(message, "olds"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.olds);
            if (message.news != null && $Object.hasOwnProperty.call(message, "news"))
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.news);
            if (message.randomSeed != null && $Object.hasOwnProperty.call(message, "randomSeed") && message.randomSeed.length)
                writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.randomSeed);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.type);
            if (message.autonaming != null && $Object.hasOwnProperty.call(message, "autonaming"))
                $root.pulumirpc.Autonaming.encode(message.autonaming, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CheckRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CheckRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.olds = reader.bytes();
                        message._olds = "olds";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.news = reader.bytes();
                        message._news = "news";
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.bytes()).length)
                            message.randomSeed = value;
                        else
                            delete message.randomSeed;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        message.autonaming = $root.pulumirpc.Autonaming.decode(reader, reader.size(), $undefined, _depth + 1, message.autonaming);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CheckRequest;
    })();
    pulumirpc.CheckResponse = (function() {
        const CheckResponse = function (properties) {
            this.failures = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CheckResponse.prototype.inputs = null;
        CheckResponse.prototype.failures = $util.emptyArray;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(CheckResponse.prototype, "_inputs", {
            get: $util.oneOfGetter($oneOfFields = ["inputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        CheckResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs"))
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.inputs);
            if (message.failures != null && message.failures.length)
                for (let i = 0; i < message.failures.length; ++i)
                    $root.pulumirpc.CheckFailure.encode(message.failures[i], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CheckResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CheckResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message.inputs = reader.bytes();
                        message._inputs = "inputs";
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if (!(message.failures && message.failures.length))
                            message.failures = [];
                        message.failures.push($root.pulumirpc.CheckFailure.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CheckResponse;
    })();
    pulumirpc.DiffRequest = (function() {
        const DiffRequest = function (properties) {
            this.ignoreChanges = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        DiffRequest.prototype.id = "";
        DiffRequest.prototype.urn = "";
        DiffRequest.prototype.olds = null;
        DiffRequest.prototype.news = null;
        DiffRequest.prototype.ignoreChanges = $util.emptyArray;
        DiffRequest.prototype.oldInputs = null;
        DiffRequest.prototype.name = "";
        DiffRequest.prototype.type = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(DiffRequest.prototype, "_olds", {
            get: $util.oneOfGetter($oneOfFields = ["olds"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(DiffRequest.prototype, "_news", {
            get: $util.oneOfGetter($oneOfFields = ["news"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(DiffRequest.prototype, "_oldInputs", {
            get: $util.oneOfGetter($oneOfFields = ["oldInputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        DiffRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.urn);
            if (message.olds != null && $Object.hasOwnProperty.call(message, "olds"))
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.olds);
            if (message.news != null && $Object.hasOwnProperty.call(message, "news"))
                writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.news);
            if (message.ignoreChanges != null && message.ignoreChanges.length)
                for (let i = 0; i < message.ignoreChanges.length; ++i)
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.ignoreChanges[i]);
            if (message.oldInputs != null && $Object.hasOwnProperty.call(message, "oldInputs"))
                writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.oldInputs);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 8, wireType 2 =*/66).string(message.type);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        DiffRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.DiffRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.olds = reader.bytes();
                        message._olds = "olds";
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        message.news = reader.bytes();
                        message._news = "news";
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if (!(message.ignoreChanges && message.ignoreChanges.length))
                            message.ignoreChanges = [];
                        message.ignoreChanges.push(reader.stringVerify());
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        message.oldInputs = reader.bytes();
                        message._oldInputs = "oldInputs";
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return DiffRequest;
    })();
    pulumirpc.PropertyDiff = (function() {
        const PropertyDiff = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        PropertyDiff.prototype.kind = 0;
        PropertyDiff.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== 0)
                writer.uint32(/* id 1, wireType 0 =*/8).int32(message.kind);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        PropertyDiff.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.PropertyDiff();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.kind = value;
                        else
                            delete message.kind;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return PropertyDiff;
    })();
    pulumirpc.DiffResponse = (function() {
        const DiffResponse = function (properties) {
            this.replaces = [];
            this.stables = [];
            this.diffs = [];
            this.detailedDiff = {};
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        DiffResponse.prototype.replaces = $util.emptyArray;
        DiffResponse.prototype.stables = $util.emptyArray;
        DiffResponse.prototype.deleteBeforeReplace = false;
        DiffResponse.prototype.changes = 0;
        DiffResponse.prototype.diffs = $util.emptyArray;
        DiffResponse.prototype.detailedDiff = $util.emptyObject;
        DiffResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.replaces != null && message.replaces.length)
                for (let i = 0; i < message.replaces.length; ++i)
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.replaces[i]);
            if (message.stables != null && message.stables.length)
                for (let i = 0; i < message.stables.length; ++i)
                    writer.uint32(/* id 2, wireType 2 =*/18).string(message.stables[i]);
            if (message.deleteBeforeReplace != null && $Object.hasOwnProperty.call(message, "deleteBeforeReplace") && message.deleteBeforeReplace !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.deleteBeforeReplace);
            if (message.changes != null && $Object.hasOwnProperty.call(message, "changes") && message.changes !== 0)
                writer.uint32(/* id 4, wireType 0 =*/32).int32(message.changes);
            if (message.diffs != null && message.diffs.length)
                for (let i = 0; i < message.diffs.length; ++i)
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.diffs[i]);
            if (message.detailedDiff != null && $Object.hasOwnProperty.call(message, "detailedDiff"))
                for (let keys = $Object.keys(message.detailedDiff), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 6, wireType 2 =*/50).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.PropertyDiff.encode(message.detailedDiff[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        DiffResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.DiffResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if (!(message.replaces && message.replaces.length))
                            message.replaces = [];
                        message.replaces.push(reader.stringVerify());
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if (!(message.stables && message.stables.length))
                            message.stables = [];
                        message.stables.push(reader.stringVerify());
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.deleteBeforeReplace = value;
                        else
                            delete message.deleteBeforeReplace;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.changes = value;
                        else
                            delete message.changes;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if (!(message.diffs && message.diffs.length))
                            message.diffs = [];
                        message.diffs.push(reader.stringVerify());
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if (message.detailedDiff === $util.emptyObject)
                            message.detailedDiff = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.PropertyDiff.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.detailedDiff, key);
                        message.detailedDiff[key] = value || new $root.pulumirpc.PropertyDiff();
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return DiffResponse;
    })();
    pulumirpc.CreateRequest = (function() {
        const CreateRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CreateRequest.prototype.urn = "";
        CreateRequest.prototype.properties = null;
        CreateRequest.prototype.timeout = 0;
        CreateRequest.prototype.preview = false;
        CreateRequest.prototype.name = "";
        CreateRequest.prototype.type = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(CreateRequest.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        CreateRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.properties);
            if (message.timeout != null && $Object.hasOwnProperty.call(message, "timeout") && !$Object.is(message.timeout, 0))
                writer.uint32(/* id 3, wireType 1 =*/25).double(message.timeout);
            if (message.preview != null && $Object.hasOwnProperty.call(message, "preview") && message.preview !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.preview);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 5, wireType 2 =*/42).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.type);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CreateRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CreateRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 3: {
                        if (wireType !== 1)
                            break;
                        if (!$Object.is(value = reader.double(), 0))
                            message.timeout = value;
                        else
                            delete message.timeout;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.preview = value;
                        else
                            delete message.preview;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CreateRequest;
    })();
    pulumirpc.CreateResponse = (function() {
        const CreateResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CreateResponse.prototype.id = "";
        CreateResponse.prototype.properties = null;
        CreateResponse.prototype.refreshBeforeUpdate = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(CreateResponse.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        CreateResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.properties);
            if (message.refreshBeforeUpdate != null && $Object.hasOwnProperty.call(message, "refreshBeforeUpdate") && message.refreshBeforeUpdate !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.refreshBeforeUpdate);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CreateResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CreateResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.refreshBeforeUpdate = value;
                        else
                            delete message.refreshBeforeUpdate;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CreateResponse;
    })();
    pulumirpc.ReadRequest = (function() {
        const ReadRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ReadRequest.prototype.id = "";
        ReadRequest.prototype.urn = "";
        ReadRequest.prototype.properties = null;
        ReadRequest.prototype.inputs = null;
        ReadRequest.prototype.name = "";
        ReadRequest.prototype.type = "";
        ReadRequest.prototype.timeout = 0;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ReadRequest.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ReadRequest.prototype, "_inputs", {
            get: $util.oneOfGetter($oneOfFields = ["inputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ReadRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.urn);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.properties);
            if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs"))
                writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.inputs);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 5, wireType 2 =*/42).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.type);
            if (message.timeout != null && $Object.hasOwnProperty.call(message, "timeout") && !$Object.is(message.timeout, 0))
                writer.uint32(/* id 10, wireType 1 =*/81).double(message.timeout);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ReadRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ReadRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        message.inputs = reader.bytes();
                        message._inputs = "inputs";
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 10: {
                        if (wireType !== 1)
                            break;
                        if (!$Object.is(value = reader.double(), 0))
                            message.timeout = value;
                        else
                            delete message.timeout;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ReadRequest;
    })();
    pulumirpc.ReadResponse = (function() {
        const ReadResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ReadResponse.prototype.id = "";
        ReadResponse.prototype.properties = null;
        ReadResponse.prototype.inputs = null;
        ReadResponse.prototype.refreshBeforeUpdate = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ReadResponse.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ReadResponse.prototype, "_inputs", {
            get: $util.oneOfGetter($oneOfFields = ["inputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ReadResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.properties);
            if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs"))
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.inputs);
            if (message.refreshBeforeUpdate != null && $Object.hasOwnProperty.call(message, "refreshBeforeUpdate") && message.refreshBeforeUpdate !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.refreshBeforeUpdate);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ReadResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ReadResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.inputs = reader.bytes();
                        message._inputs = "inputs";
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.refreshBeforeUpdate = value;
                        else
                            delete message.refreshBeforeUpdate;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ReadResponse;
    })();
    pulumirpc.UpdateRequest = (function() {
        const UpdateRequest = function (properties) {
            this.ignoreChanges = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        UpdateRequest.prototype.id = "";
        UpdateRequest.prototype.urn = "";
        UpdateRequest.prototype.olds = null;
        UpdateRequest.prototype.news = null;
        UpdateRequest.prototype.timeout = 0;
        UpdateRequest.prototype.ignoreChanges = $util.emptyArray;
        UpdateRequest.prototype.preview = false;
        UpdateRequest.prototype.oldInputs = null;
        UpdateRequest.prototype.name = "";
        UpdateRequest.prototype.type = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(UpdateRequest.prototype, "_olds", {
            get: $util.oneOfGetter($oneOfFields = ["olds"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(UpdateRequest.prototype, "_news", {
            get: $util.oneOfGetter($oneOfFields = ["news"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(UpdateRequest.prototype, "_oldInputs", {
            get: $util.oneOfGetter($oneOfFields = ["oldInputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        UpdateRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.urn);
            if (message.olds != null && $Object.hasOwnProperty.call(message, "olds"))
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.olds);
            if (message.news != null && $Object.hasOwnProperty.call(message, "news"))
                writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.news);
            if (message.timeout != null && $Object.hasOwnProperty.call(message, "timeout") && !$Object.is(message.timeout, 0))
                writer.uint32(/* id 5, wireType 1 =*/41).double(message.timeout);
            if (message.ignoreChanges != null && message.ignoreChanges.length)
                for (let i = 0; i < message.ignoreChanges.length; ++i)
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.ignoreChanges[i]);
            if (message.preview != null && $Object.hasOwnProperty.call(message, "preview") && message.preview !== false)
                writer.uint32(/* id 7, wireType 0 =*/56).bool(message.preview);
            if (message.oldInputs != null && $Object.hasOwnProperty.call(message, "oldInputs"))
                writer.uint32(/* id 8, wireType 2 =*/66).bytes(message.oldInputs);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 9, wireType 2 =*/74).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 10, wireType 2 =*/82).string(message.type);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        UpdateRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.UpdateRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.olds = reader.bytes();
                        message._olds = "olds";
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        message.news = reader.bytes();
                        message._news = "news";
                        continue;
                    }
                case 5: {
                        if (wireType !== 1)
                            break;
                        if (!$Object.is(value = reader.double(), 0))
                            message.timeout = value;
                        else
                            delete message.timeout;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if (!(message.ignoreChanges && message.ignoreChanges.length))
                            message.ignoreChanges = [];
                        message.ignoreChanges.push(reader.stringVerify());
                        continue;
                    }
                case 7: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.preview = value;
                        else
                            delete message.preview;
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        message.oldInputs = reader.bytes();
                        message._oldInputs = "oldInputs";
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 10: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return UpdateRequest;
    })();
    pulumirpc.UpdateResponse = (function() {
        const UpdateResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        UpdateResponse.prototype.properties = null;
        UpdateResponse.prototype.refreshBeforeUpdate = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(UpdateResponse.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        UpdateResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.properties);
            if (message.refreshBeforeUpdate != null && $Object.hasOwnProperty.call(message, "refreshBeforeUpdate") && message.refreshBeforeUpdate !== false)
                writer.uint32(/* id 2, wireType 0 =*/16).bool(message.refreshBeforeUpdate);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        UpdateResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.UpdateResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.refreshBeforeUpdate = value;
                        else
                            delete message.refreshBeforeUpdate;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return UpdateResponse;
    })();
    pulumirpc.DeleteRequest = (function() {
        const DeleteRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        DeleteRequest.prototype.id = "";
        DeleteRequest.prototype.urn = "";
        DeleteRequest.prototype.properties = null;
        DeleteRequest.prototype.timeout = 0;
        DeleteRequest.prototype.oldInputs = null;
        DeleteRequest.prototype.name = "";
        DeleteRequest.prototype.type = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(DeleteRequest.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(DeleteRequest.prototype, "_oldInputs", {
            get: $util.oneOfGetter($oneOfFields = ["oldInputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        DeleteRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.urn);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.properties);
            if (message.timeout != null && $Object.hasOwnProperty.call(message, "timeout") && !$Object.is(message.timeout, 0))
                writer.uint32(/* id 4, wireType 1 =*/33).double(message.timeout);
            if (message.oldInputs != null && $Object.hasOwnProperty.call(message, "oldInputs"))
                writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.oldInputs);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.type);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        DeleteRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.DeleteRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 4: {
                        if (wireType !== 1)
                            break;
                        if (!$Object.is(value = reader.double(), 0))
                            message.timeout = value;
                        else
                            delete message.timeout;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.oldInputs = reader.bytes();
                        message._oldInputs = "oldInputs";
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return DeleteRequest;
    })();
    pulumirpc.InvokeRequest = (function() {
        const InvokeRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        InvokeRequest.prototype.tok = "";
        InvokeRequest.prototype.args = null;
        InvokeRequest.prototype.preview = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(InvokeRequest.prototype, "_args", {
            get: $util.oneOfGetter($oneOfFields = ["args"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        InvokeRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.tok != null && $Object.hasOwnProperty.call(message, "tok") && message.tok !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.tok);
            if (message.args != null && $Object.hasOwnProperty.call(message, "args"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.args);
            if (message.preview != null && $Object.hasOwnProperty.call(message, "preview") && message.preview !== false)
                writer.uint32(/* id 7, wireType 0 =*/56).bool(message.preview);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        InvokeRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.InvokeRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.tok = value;
                        else
                            delete message.tok;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.args = reader.bytes();
                        message._args = "args";
                        continue;
                    }
                case 7: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.preview = value;
                        else
                            delete message.preview;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return InvokeRequest;
    })();
    pulumirpc.ConstructRequest = (function() {
        const ConstructRequest = function (properties) {
            this.config = {};
            this.inputDependencies = {};
            this.providers = {};
            this.dependencies = [];
            this.configSecretKeys = [];
            this.additionalSecretOutputs = [];
            this.ignoreChanges = [];
            this.replaceOnChanges = [];
            this.replaceWith = [];
            this.aliases = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ConstructRequest.prototype.project = "";
        ConstructRequest.prototype.stack = "";
        ConstructRequest.prototype.config = $util.emptyObject;
        ConstructRequest.prototype.dryRun = false;
        ConstructRequest.prototype.parallel = 0;
        ConstructRequest.prototype.monitorEndpoint = "";
        ConstructRequest.prototype.type = "";
        ConstructRequest.prototype.name = "";
        ConstructRequest.prototype.parent = "";
        ConstructRequest.prototype.inputs = null;
        ConstructRequest.prototype.inputDependencies = $util.emptyObject;
        ConstructRequest.prototype.protect = null;
        ConstructRequest.prototype.providers = $util.emptyObject;
        ConstructRequest.prototype.dependencies = $util.emptyArray;
        ConstructRequest.prototype.configSecretKeys = $util.emptyArray;
        ConstructRequest.prototype.organization = "";
        ConstructRequest.prototype.additionalSecretOutputs = $util.emptyArray;
        ConstructRequest.prototype.customTimeouts = null;
        ConstructRequest.prototype.deletedWith = "";
        ConstructRequest.prototype.deleteBeforeReplace = null;
        ConstructRequest.prototype.ignoreChanges = $util.emptyArray;
        ConstructRequest.prototype.replaceOnChanges = $util.emptyArray;
        ConstructRequest.prototype.retainOnDelete = null;
        ConstructRequest.prototype.acceptsOutputValues = false;
        ConstructRequest.prototype.resourceHooks = null;
        ConstructRequest.prototype.replaceWith = $util.emptyArray;
        ConstructRequest.prototype.aliases = $util.emptyArray;
        ConstructRequest.prototype.replacementTrigger = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConstructRequest.prototype, "_inputs", {
            get: $util.oneOfGetter($oneOfFields = ["inputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConstructRequest.prototype, "_protect", {
            get: $util.oneOfGetter($oneOfFields = ["protect"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConstructRequest.prototype, "_deleteBeforeReplace", {
            get: $util.oneOfGetter($oneOfFields = ["deleteBeforeReplace"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConstructRequest.prototype, "_retainOnDelete", {
            get: $util.oneOfGetter($oneOfFields = ["retainOnDelete"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConstructRequest.prototype, "_replacementTrigger", {
            get: $util.oneOfGetter($oneOfFields = ["replacementTrigger"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ConstructRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.project != null && $Object.hasOwnProperty.call(message, "project") && message.project !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.project);
            if (message.stack != null && $Object.hasOwnProperty.call(message, "stack") && message.stack !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.stack);
            if (message.config != null && $Object.hasOwnProperty.call(message, "config"))
                for (let keys = $Object.keys(message.config), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.config[keys[i]]).ldelim();
            if (message.dryRun != null && $Object.hasOwnProperty.call(message, "dryRun") && message.dryRun !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.dryRun);
            if (message.parallel != null && $Object.hasOwnProperty.call(message, "parallel") && message.parallel !== 0)
                writer.uint32(/* id 5, wireType 0 =*/40).int32(message.parallel);
            if (message.monitorEndpoint != null && $Object.hasOwnProperty.call(message, "monitorEndpoint") && message.monitorEndpoint !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.monitorEndpoint);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.type);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 8, wireType 2 =*/66).string(message.name);
            if (message.parent != null && $Object.hasOwnProperty.call(message, "parent") && message.parent !== "")
                writer.uint32(/* id 9, wireType 2 =*/74).string(message.parent);
            if (message.inputs != null && $Object.hasOwnProperty.call(message, "inputs"))
                writer.uint32(/* id 10, wireType 2 =*/82).bytes(message.inputs);
            if (message.inputDependencies != null && $Object.hasOwnProperty.call(message, "inputDependencies"))
                for (let keys = $Object.keys(message.inputDependencies), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 11, wireType 2 =*/90).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.Urns.encode(message.inputDependencies[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.protect != null && $Object.hasOwnProperty.call(message, "protect"))
                writer.uint32(/* id 12, wireType 0 =*/96).bool(message.protect);
            if (message.providers != null && $Object.hasOwnProperty.call(message, "providers"))
                for (let keys = $Object.keys(message.providers), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 13, wireType 2 =*/106).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.providers[keys[i]]).ldelim();
            if (message.dependencies != null && message.dependencies.length)
                for (let i = 0; i < message.dependencies.length; ++i)
                    writer.uint32(/* id 15, wireType 2 =*/122).string(message.dependencies[i]);
            if (message.configSecretKeys != null && message.configSecretKeys.length)
                for (let i = 0; i < message.configSecretKeys.length; ++i)
                    writer.uint32(/* id 16, wireType 2 =*/130).string(message.configSecretKeys[i]);
            if (message.organization != null && $Object.hasOwnProperty.call(message, "organization") && message.organization !== "")
                writer.uint32(/* id 17, wireType 2 =*/138).string(message.organization);
            if (message.additionalSecretOutputs != null && message.additionalSecretOutputs.length)
                for (let i = 0; i < message.additionalSecretOutputs.length; ++i)
                    writer.uint32(/* id 18, wireType 2 =*/146).string(message.additionalSecretOutputs[i]);
            if (message.customTimeouts != null && $Object.hasOwnProperty.call(message, "customTimeouts"))
                $root.pulumirpc.CustomTimeouts.encode(message.customTimeouts, writer.uint32(/* id 19, wireType 2 =*/154).fork(), _depth + 1).ldelim();
            if (message.deletedWith != null && $Object.hasOwnProperty.call(message, "deletedWith") && message.deletedWith !== "")
                writer.uint32(/* id 20, wireType 2 =*/162).string(message.deletedWith);
            if (message.deleteBeforeReplace != null && $Object.hasOwnProperty.call(message, "deleteBeforeReplace"))
                writer.uint32(/* id 21, wireType 0 =*/168).bool(message.deleteBeforeReplace);
            if (message.ignoreChanges != null && message.ignoreChanges.length)
                for (let i = 0; i < message.ignoreChanges.length; ++i)
                    writer.uint32(/* id 22, wireType 2 =*/178).string(message.ignoreChanges[i]);
            if (message.replaceOnChanges != null && message.replaceOnChanges.length)
                for (let i = 0; i < message.replaceOnChanges.length; ++i)
                    writer.uint32(/* id 23, wireType 2 =*/186).string(message.replaceOnChanges[i]);
            if (message.retainOnDelete != null && $Object.hasOwnProperty.call(message, "retainOnDelete"))
                writer.uint32(/* id 24, wireType 0 =*/192).bool(message.retainOnDelete);
            if (message.acceptsOutputValues != null && $Object.hasOwnProperty.call(message, "acceptsOutputValues") && message.acceptsOutputValues !== false)
                writer.uint32(/* id 25, wireType 0 =*/200).bool(message.acceptsOutputValues);
            if (message.resourceHooks != null && $Object.hasOwnProperty.call(message, "resourceHooks"))
                $root.pulumirpc.HookBindings.encode(message.resourceHooks, writer.uint32(/* id 26, wireType 2 =*/210).fork(), _depth + 1).ldelim();
            if (message.replaceWith != null && message.replaceWith.length)
                for (let i = 0; i < message.replaceWith.length; ++i)
                    writer.uint32(/* id 28, wireType 2 =*/226).string(message.replaceWith[i]);
            if (message.aliases != null && message.aliases.length)
                for (let i = 0; i < message.aliases.length; ++i)
                    $root.pulumirpc.Alias.encode(message.aliases[i], writer.uint32(/* id 29, wireType 2 =*/234).fork(), _depth + 1).ldelim();
            if (message.replacementTrigger != null && $Object.hasOwnProperty.call(message, "replacementTrigger"))
                writer.uint32(/* id 30, wireType 2 =*/242).bytes(message.replacementTrigger);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ConstructRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ConstructRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.project = value;
                        else
                            delete message.project;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.stack = value;
                        else
                            delete message.stack;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (message.config === $util.emptyObject)
                            message.config = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.config, key);
                        message.config[key] = value;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.dryRun = value;
                        else
                            delete message.dryRun;
                        continue;
                    }
                case 5: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.parallel = value;
                        else
                            delete message.parallel;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.monitorEndpoint = value;
                        else
                            delete message.monitorEndpoint;
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.parent = value;
                        else
                            delete message.parent;
                        continue;
                    }
                case 10: {
                        if (wireType !== 2)
                            break;
                        message.inputs = reader.bytes();
                        message._inputs = "inputs";
                        continue;
                    }
                case 11: {
                        if (wireType !== 2)
                            break;
                        if (message.inputDependencies === $util.emptyObject)
                            message.inputDependencies = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.Urns.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.inputDependencies, key);
                        message.inputDependencies[key] = value || new $root.pulumirpc.Urns();
                        continue;
                    }
                case 12: {
                        if (wireType !== 0)
                            break;
                        message.protect = reader.bool();
                        message._protect = "protect";
                        continue;
                    }
                case 13: {
                        if (wireType !== 2)
                            break;
                        if (message.providers === $util.emptyObject)
                            message.providers = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.providers, key);
                        message.providers[key] = value;
                        continue;
                    }
                case 15: {
                        if (wireType !== 2)
                            break;
                        if (!(message.dependencies && message.dependencies.length))
                            message.dependencies = [];
                        message.dependencies.push(reader.stringVerify());
                        continue;
                    }
                case 16: {
                        if (wireType !== 2)
                            break;
                        if (!(message.configSecretKeys && message.configSecretKeys.length))
                            message.configSecretKeys = [];
                        message.configSecretKeys.push(reader.stringVerify());
                        continue;
                    }
                case 17: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.organization = value;
                        else
                            delete message.organization;
                        continue;
                    }
                case 18: {
                        if (wireType !== 2)
                            break;
                        if (!(message.additionalSecretOutputs && message.additionalSecretOutputs.length))
                            message.additionalSecretOutputs = [];
                        message.additionalSecretOutputs.push(reader.stringVerify());
                        continue;
                    }
                case 19: {
                        if (wireType !== 2)
                            break;
                        message.customTimeouts = $root.pulumirpc.CustomTimeouts.decode(reader, reader.size(), $undefined, _depth + 1, message.customTimeouts);
                        continue;
                    }
                case 20: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.deletedWith = value;
                        else
                            delete message.deletedWith;
                        continue;
                    }
                case 21: {
                        if (wireType !== 0)
                            break;
                        message.deleteBeforeReplace = reader.bool();
                        message._deleteBeforeReplace = "deleteBeforeReplace";
                        continue;
                    }
                case 22: {
                        if (wireType !== 2)
                            break;
                        if (!(message.ignoreChanges && message.ignoreChanges.length))
                            message.ignoreChanges = [];
                        message.ignoreChanges.push(reader.stringVerify());
                        continue;
                    }
                case 23: {
                        if (wireType !== 2)
                            break;
                        if (!(message.replaceOnChanges && message.replaceOnChanges.length))
                            message.replaceOnChanges = [];
                        message.replaceOnChanges.push(reader.stringVerify());
                        continue;
                    }
                case 24: {
                        if (wireType !== 0)
                            break;
                        message.retainOnDelete = reader.bool();
                        message._retainOnDelete = "retainOnDelete";
                        continue;
                    }
                case 25: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptsOutputValues = value;
                        else
                            delete message.acceptsOutputValues;
                        continue;
                    }
                case 26: {
                        if (wireType !== 2)
                            break;
                        message.resourceHooks = $root.pulumirpc.HookBindings.decode(reader, reader.size(), $undefined, _depth + 1, message.resourceHooks);
                        continue;
                    }
                case 28: {
                        if (wireType !== 2)
                            break;
                        if (!(message.replaceWith && message.replaceWith.length))
                            message.replaceWith = [];
                        message.replaceWith.push(reader.stringVerify());
                        continue;
                    }
                case 29: {
                        if (wireType !== 2)
                            break;
                        if (!(message.aliases && message.aliases.length))
                            message.aliases = [];
                        message.aliases.push($root.pulumirpc.Alias.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                case 30: {
                        if (wireType !== 2)
                            break;
                        message.replacementTrigger = reader.bytes();
                        message._replacementTrigger = "replacementTrigger";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ConstructRequest;
    })();
    pulumirpc.ConstructResponse = (function() {
        const ConstructResponse = function (properties) {
            this.stateDependencies = {};
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ConstructResponse.prototype.urn = "";
        ConstructResponse.prototype.state = null;
        ConstructResponse.prototype.stateDependencies = $util.emptyObject;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ConstructResponse.prototype, "_state", {
            get: $util.oneOfGetter($oneOfFields = ["state"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ConstructResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.state != null && $Object.hasOwnProperty.call(message, "state"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.state);
            if (message.stateDependencies != null && $Object.hasOwnProperty.call(message, "stateDependencies"))
                for (let keys = $Object.keys(message.stateDependencies), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.Urns.encode(message.stateDependencies[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ConstructResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ConstructResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.state = reader.bytes();
                        message._state = "state";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (message.stateDependencies === $util.emptyObject)
                            message.stateDependencies = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.Urns.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.stateDependencies, key);
                        message.stateDependencies[key] = value || new $root.pulumirpc.Urns();
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ConstructResponse;
    })();
    pulumirpc.CallRequest = (function() {
        const CallRequest = function (properties) {
            this.argDependencies = {};
            this.config = {};
            this.configSecretKeys = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CallRequest.prototype.tok = "";
        CallRequest.prototype.args = null;
        CallRequest.prototype.argDependencies = $util.emptyObject;
        CallRequest.prototype.project = "";
        CallRequest.prototype.stack = "";
        CallRequest.prototype.config = $util.emptyObject;
        CallRequest.prototype.configSecretKeys = $util.emptyArray;
        CallRequest.prototype.dryRun = false;
        CallRequest.prototype.parallel = 0;
        CallRequest.prototype.monitorEndpoint = "";
        CallRequest.prototype.organization = "";
        CallRequest.prototype.acceptsOutputValues = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(CallRequest.prototype, "_args", {
            get: $util.oneOfGetter($oneOfFields = ["args"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        CallRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.tok != null && $Object.hasOwnProperty.call(message, "tok") && message.tok !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.tok);
            if (message.args != null && $Object.hasOwnProperty.call(message, "args"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.args);
            if (message.argDependencies != null && $Object.hasOwnProperty.call(message, "argDependencies"))
                for (let keys = $Object.keys(message.argDependencies), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.Urns.encode(message.argDependencies[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.project != null && $Object.hasOwnProperty.call(message, "project") && message.project !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.project);
            if (message.stack != null && $Object.hasOwnProperty.call(message, "stack") && message.stack !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.stack);
            if (message.config != null && $Object.hasOwnProperty.call(message, "config"))
                for (let keys = $Object.keys(message.config), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 8, wireType 2 =*/66).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.config[keys[i]]).ldelim();
            if (message.configSecretKeys != null && message.configSecretKeys.length)
                for (let i = 0; i < message.configSecretKeys.length; ++i)
                    writer.uint32(/* id 9, wireType 2 =*/74).string(message.configSecretKeys[i]);
            if (message.dryRun != null && $Object.hasOwnProperty.call(message, "dryRun") && message.dryRun !== false)
                writer.uint32(/* id 10, wireType 0 =*/80).bool(message.dryRun);
            if (message.parallel != null && $Object.hasOwnProperty.call(message, "parallel") && message.parallel !== 0)
                writer.uint32(/* id 11, wireType 0 =*/88).int32(message.parallel);
            if (message.monitorEndpoint != null && $Object.hasOwnProperty.call(message, "monitorEndpoint") && message.monitorEndpoint !== "")
                writer.uint32(/* id 12, wireType 2 =*/98).string(message.monitorEndpoint);
            if (message.organization != null && $Object.hasOwnProperty.call(message, "organization") && message.organization !== "")
                writer.uint32(/* id 14, wireType 2 =*/114).string(message.organization);
            if (message.acceptsOutputValues != null && $Object.hasOwnProperty.call(message, "acceptsOutputValues") && message.acceptsOutputValues !== false)
                writer.uint32(/* id 17, wireType 0 =*/136).bool(message.acceptsOutputValues);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CallRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CallRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.tok = value;
                        else
                            delete message.tok;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.args = reader.bytes();
                        message._args = "args";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (message.argDependencies === $util.emptyObject)
                            message.argDependencies = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.Urns.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.argDependencies, key);
                        message.argDependencies[key] = value || new $root.pulumirpc.Urns();
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.project = value;
                        else
                            delete message.project;
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.stack = value;
                        else
                            delete message.stack;
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        if (message.config === $util.emptyObject)
                            message.config = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.config, key);
                        message.config[key] = value;
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if (!(message.configSecretKeys && message.configSecretKeys.length))
                            message.configSecretKeys = [];
                        message.configSecretKeys.push(reader.stringVerify());
                        continue;
                    }
                case 10: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.dryRun = value;
                        else
                            delete message.dryRun;
                        continue;
                    }
                case 11: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.parallel = value;
                        else
                            delete message.parallel;
                        continue;
                    }
                case 12: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.monitorEndpoint = value;
                        else
                            delete message.monitorEndpoint;
                        continue;
                    }
                case 14: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.organization = value;
                        else
                            delete message.organization;
                        continue;
                    }
                case 17: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptsOutputValues = value;
                        else
                            delete message.acceptsOutputValues;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CallRequest;
    })();
    pulumirpc.DeploymentInfo = (function() {
        const DeploymentInfo = function (properties) {
            this.config = {};
            this.configSecretKeys = [];
            this.supportedFeatures = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        DeploymentInfo.prototype.project = "";
        DeploymentInfo.prototype.stack = "";
        DeploymentInfo.prototype.organization = "";
        DeploymentInfo.prototype.config = $util.emptyObject;
        DeploymentInfo.prototype.configSecretKeys = $util.emptyArray;
        DeploymentInfo.prototype.dryRun = false;
        DeploymentInfo.prototype.parallel = 0;
        DeploymentInfo.prototype.supportedFeatures = $util.emptyArray;
        DeploymentInfo.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.project != null && $Object.hasOwnProperty.call(message, "project") && message.project !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.project);
            if (message.stack != null && $Object.hasOwnProperty.call(message, "stack") && message.stack !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.stack);
            if (message.organization != null && $Object.hasOwnProperty.call(message, "organization") && message.organization !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.organization);
            if (message.config != null && $Object.hasOwnProperty.call(message, "config"))
                for (let keys = $Object.keys(message.config), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 4, wireType 2 =*/34).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.config[keys[i]]).ldelim();
            if (message.configSecretKeys != null && message.configSecretKeys.length)
                for (let i = 0; i < message.configSecretKeys.length; ++i)
                    writer.uint32(/* id 5, wireType 2 =*/42).string(message.configSecretKeys[i]);
            if (message.dryRun != null && $Object.hasOwnProperty.call(message, "dryRun") && message.dryRun !== false)
                writer.uint32(/* id 6, wireType 0 =*/48).bool(message.dryRun);
            if (message.parallel != null && $Object.hasOwnProperty.call(message, "parallel") && message.parallel !== 0)
                writer.uint32(/* id 7, wireType 0 =*/56).int32(message.parallel);
            if (message.supportedFeatures != null && message.supportedFeatures.length)
                writer.uint32(/* id 8, wireType 2 =*/66).int32s(message.supportedFeatures);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        DeploymentInfo.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.DeploymentInfo();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.project = value;
                        else
                            delete message.project;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.stack = value;
                        else
                            delete message.stack;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.organization = value;
                        else
                            delete message.organization;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if (message.config === $util.emptyObject)
                            message.config = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.config, key);
                        message.config[key] = value;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if (!(message.configSecretKeys && message.configSecretKeys.length))
                            message.configSecretKeys = [];
                        message.configSecretKeys.push(reader.stringVerify());
                        continue;
                    }
                case 6: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.dryRun = value;
                        else
                            delete message.dryRun;
                        continue;
                    }
                case 7: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.parallel = value;
                        else
                            delete message.parallel;
                        continue;
                    }
                case 8: {
                        if (wireType === 2) {
                            if (!(message.supportedFeatures && message.supportedFeatures.length))
                                message.supportedFeatures = [];
                            reader.int32s(message.supportedFeatures);
                            continue;
                        }
                        if (wireType !== 0)
                            break;
                        if (!(message.supportedFeatures && message.supportedFeatures.length))
                            message.supportedFeatures = [];
                        message.supportedFeatures.push(reader.int32());
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return DeploymentInfo;
    })();
    pulumirpc.RegisterPackageRequest = (function() {
        const RegisterPackageRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RegisterPackageRequest.prototype.name = "";
        RegisterPackageRequest.prototype.version = "";
        RegisterPackageRequest.prototype.downloadUrl = "";
        RegisterPackageRequest.prototype.parameterization = null;
        RegisterPackageRequest.prototype.extension = null;
        RegisterPackageRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.version);
            if (message.downloadUrl != null && $Object.hasOwnProperty.call(message, "downloadUrl") && message.downloadUrl !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.downloadUrl);
            if (message.parameterization != null && $Object.hasOwnProperty.call(message, "parameterization"))
                $root.pulumirpc.Parameterization.encode(message.parameterization, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
            if (message.extension != null && $Object.hasOwnProperty.call(message, "extension"))
                $root.pulumirpc.Parameterization.encode(message.extension, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RegisterPackageRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RegisterPackageRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.downloadUrl = value;
                        else
                            delete message.downloadUrl;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.parameterization = $root.pulumirpc.Parameterization.decode(reader, reader.size(), $undefined, _depth + 1, message.parameterization);
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        message.extension = $root.pulumirpc.Parameterization.decode(reader, reader.size(), $undefined, _depth + 1, message.extension);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RegisterPackageRequest;
    })();
    pulumirpc.RegisterPackageResponse = (function() {
        const RegisterPackageResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RegisterPackageResponse.prototype.ref = "";
        RegisterPackageResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.ref != null && $Object.hasOwnProperty.call(message, "ref") && message.ref !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.ref);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RegisterPackageResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RegisterPackageResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.ref = value;
                        else
                            delete message.ref;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RegisterPackageResponse;
    })();
    pulumirpc.SupportsFeatureRequest = (function() {
        const SupportsFeatureRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        SupportsFeatureRequest.prototype.id = "";
        SupportsFeatureRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        SupportsFeatureRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.SupportsFeatureRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return SupportsFeatureRequest;
    })();
    pulumirpc.SupportsFeatureResponse = (function() {
        const SupportsFeatureResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        SupportsFeatureResponse.prototype.hasSupport = false;
        SupportsFeatureResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.hasSupport != null && $Object.hasOwnProperty.call(message, "hasSupport") && message.hasSupport !== false)
                writer.uint32(/* id 1, wireType 0 =*/8).bool(message.hasSupport);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        SupportsFeatureResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.SupportsFeatureResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.hasSupport = value;
                        else
                            delete message.hasSupport;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return SupportsFeatureResponse;
    })();
    pulumirpc.RegisterResourceRequest = (function() {
        const RegisterResourceRequest = function (properties) {
            this.dependencies = [];
            this.propertyDependencies = {};
            this.ignoreChanges = [];
            this.additionalSecretOutputs = [];
            this.aliasURNs = [];
            this.providers = {};
            this.replaceOnChanges = [];
            this.aliases = [];
            this.transforms = [];
            this.hideDiffs = [];
            this.replaceWith = [];
            this.envVarMappings = {};
            this.stateMigrations = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RegisterResourceRequest.prototype.type = "";
        RegisterResourceRequest.prototype.name = "";
        RegisterResourceRequest.prototype.parent = "";
        RegisterResourceRequest.prototype.custom = false;
        RegisterResourceRequest.prototype.object = null;
        RegisterResourceRequest.prototype.protect = null;
        RegisterResourceRequest.prototype.dependencies = $util.emptyArray;
        RegisterResourceRequest.prototype.provider = "";
        RegisterResourceRequest.prototype.propertyDependencies = $util.emptyObject;
        RegisterResourceRequest.prototype.deleteBeforeReplace = false;
        RegisterResourceRequest.prototype.version = "";
        RegisterResourceRequest.prototype.ignoreChanges = $util.emptyArray;
        RegisterResourceRequest.prototype.acceptSecrets = false;
        RegisterResourceRequest.prototype.additionalSecretOutputs = $util.emptyArray;
        RegisterResourceRequest.prototype.aliasURNs = $util.emptyArray;
        RegisterResourceRequest.prototype.importId = "";
        RegisterResourceRequest.prototype.customTimeouts = null;
        RegisterResourceRequest.prototype.deleteBeforeReplaceDefined = false;
        RegisterResourceRequest.prototype.supportsPartialValues = false;
        RegisterResourceRequest.prototype.remote = false;
        RegisterResourceRequest.prototype.acceptResources = false;
        RegisterResourceRequest.prototype.providers = $util.emptyObject;
        RegisterResourceRequest.prototype.replaceOnChanges = $util.emptyArray;
        RegisterResourceRequest.prototype.pluginDownloadURL = "";
        RegisterResourceRequest.prototype.retainOnDelete = null;
        RegisterResourceRequest.prototype.aliases = $util.emptyArray;
        RegisterResourceRequest.prototype.deletedWith = "";
        RegisterResourceRequest.prototype.aliasSpecs = false;
        RegisterResourceRequest.prototype.sourcePosition = null;
        RegisterResourceRequest.prototype.transforms = $util.emptyArray;
        RegisterResourceRequest.prototype.supportsResultReporting = false;
        RegisterResourceRequest.prototype.packageRef = "";
        RegisterResourceRequest.prototype.hooks = null;
        RegisterResourceRequest.prototype.hideDiffs = $util.emptyArray;
        RegisterResourceRequest.prototype.replaceWith = $util.emptyArray;
        RegisterResourceRequest.prototype.replacementTrigger = null;
        RegisterResourceRequest.prototype.envVarMappings = $util.emptyObject;
        RegisterResourceRequest.prototype.stateMigrations = $util.emptyArray;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RegisterResourceRequest.prototype, "_object", {
            get: $util.oneOfGetter($oneOfFields = ["object"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RegisterResourceRequest.prototype, "_protect", {
            get: $util.oneOfGetter($oneOfFields = ["protect"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RegisterResourceRequest.prototype, "_retainOnDelete", {
            get: $util.oneOfGetter($oneOfFields = ["retainOnDelete"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RegisterResourceRequest.prototype, "_replacementTrigger", {
            get: $util.oneOfGetter($oneOfFields = ["replacementTrigger"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        RegisterResourceRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.type);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.name);
            if (message.parent != null && $Object.hasOwnProperty.call(message, "parent") && message.parent !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.parent);
            if (message.custom != null && $Object.hasOwnProperty.call(message, "custom") && message.custom !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.custom);
            if (message.object != null && $Object.hasOwnProperty.call(message, "object"))
                writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.object);
            if (message.protect != null && $Object.hasOwnProperty.call(message, "protect"))
                writer.uint32(/* id 6, wireType 0 =*/48).bool(message.protect);
            if (message.dependencies != null && message.dependencies.length)
                for (let i = 0; i < message.dependencies.length; ++i)
                    writer.uint32(/* id 7, wireType 2 =*/58).string(message.dependencies[i]);
            if (message.provider != null && $Object.hasOwnProperty.call(message, "provider") && message.provider !== "")
                writer.uint32(/* id 8, wireType 2 =*/66).string(message.provider);
            if (message.propertyDependencies != null && $Object.hasOwnProperty.call(message, "propertyDependencies"))
                for (let keys = $Object.keys(message.propertyDependencies), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 9, wireType 2 =*/74).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.Urns.encode(message.propertyDependencies[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.deleteBeforeReplace != null && $Object.hasOwnProperty.call(message, "deleteBeforeReplace") && message.deleteBeforeReplace !== false)
                writer.uint32(/* id 10, wireType 0 =*/80).bool(message.deleteBeforeReplace);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 11, wireType 2 =*/90).string(message.version);
            if (message.ignoreChanges != null && message.ignoreChanges.length)
                for (let i = 0; i < message.ignoreChanges.length; ++i)
                    writer.uint32(/* id 12, wireType 2 =*/98).string(message.ignoreChanges[i]);
            if (message.acceptSecrets != null && $Object.hasOwnProperty.call(message, "acceptSecrets") && message.acceptSecrets !== false)
                writer.uint32(/* id 13, wireType 0 =*/104).bool(message.acceptSecrets);
            if (message.additionalSecretOutputs != null && message.additionalSecretOutputs.length)
                for (let i = 0; i < message.additionalSecretOutputs.length; ++i)
                    writer.uint32(/* id 14, wireType 2 =*/114).string(message.additionalSecretOutputs[i]);
            if (message.aliasURNs != null && message.aliasURNs.length)
                for (let i = 0; i < message.aliasURNs.length; ++i)
                    writer.uint32(/* id 15, wireType 2 =*/122).string(message.aliasURNs[i]);
            if (message.importId != null && $Object.hasOwnProperty.call(message, "importId") && message.importId !== "")
                writer.uint32(/* id 16, wireType 2 =*/130).string(message.importId);
            if (message.customTimeouts != null && $Object.hasOwnProperty.call(message, "customTimeouts"))
                $root.pulumirpc.CustomTimeouts.encode(message.customTimeouts, writer.uint32(/* id 17, wireType 2 =*/138).fork(), _depth + 1).ldelim();
            if (message.deleteBeforeReplaceDefined != null && $Object.hasOwnProperty.call(message, "deleteBeforeReplaceDefined") && message.deleteBeforeReplaceDefined !== false)
                writer.uint32(/* id 18, wireType 0 =*/144).bool(message.deleteBeforeReplaceDefined);
            if (message.supportsPartialValues != null && $Object.hasOwnProperty.call(message, "supportsPartialValues") && message.supportsPartialValues !== false)
                writer.uint32(/* id 19, wireType 0 =*/152).bool(message.supportsPartialValues);
            if (message.remote != null && $Object.hasOwnProperty.call(message, "remote") && message.remote !== false)
                writer.uint32(/* id 20, wireType 0 =*/160).bool(message.remote);
            if (message.acceptResources != null && $Object.hasOwnProperty.call(message, "acceptResources") && message.acceptResources !== false)
                writer.uint32(/* id 21, wireType 0 =*/168).bool(message.acceptResources);
            if (message.providers != null && $Object.hasOwnProperty.call(message, "providers"))
                for (let keys = $Object.keys(message.providers), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 22, wireType 2 =*/178).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.providers[keys[i]]).ldelim();
            if (message.replaceOnChanges != null && message.replaceOnChanges.length)
                for (let i = 0; i < message.replaceOnChanges.length; ++i)
                    writer.uint32(/* id 23, wireType 2 =*/186).string(message.replaceOnChanges[i]);
            if (message.pluginDownloadURL != null && $Object.hasOwnProperty.call(message, "pluginDownloadURL") && message.pluginDownloadURL !== "")
                writer.uint32(/* id 24, wireType 2 =*/194).string(message.pluginDownloadURL);
            if (message.retainOnDelete != null && $Object.hasOwnProperty.call(message, "retainOnDelete"))
                writer.uint32(/* id 25, wireType 0 =*/200).bool(message.retainOnDelete);
            if (message.aliases != null && message.aliases.length)
                for (let i = 0; i < message.aliases.length; ++i)
                    $root.pulumirpc.Alias.encode(message.aliases[i], writer.uint32(/* id 26, wireType 2 =*/210).fork(), _depth + 1).ldelim();
            if (message.deletedWith != null && $Object.hasOwnProperty.call(message, "deletedWith") && message.deletedWith !== "")
                writer.uint32(/* id 27, wireType 2 =*/218).string(message.deletedWith);
            if (message.aliasSpecs != null && $Object.hasOwnProperty.call(message, "aliasSpecs") && message.aliasSpecs !== false)
                writer.uint32(/* id 28, wireType 0 =*/224).bool(message.aliasSpecs);
            if (message.sourcePosition != null && $Object.hasOwnProperty.call(message, "sourcePosition"))
                $root.pulumirpc.SourcePosition.encode(message.sourcePosition, writer.uint32(/* id 29, wireType 2 =*/234).fork(), _depth + 1).ldelim();
            if (message.transforms != null && message.transforms.length)
                for (let i = 0; i < message.transforms.length; ++i)
                    $root.pulumirpc.Callback.encode(message.transforms[i], writer.uint32(/* id 31, wireType 2 =*/250).fork(), _depth + 1).ldelim();
            if (message.supportsResultReporting != null && $Object.hasOwnProperty.call(message, "supportsResultReporting") && message.supportsResultReporting !== false)
                writer.uint32(/* id 32, wireType 0 =*/256).bool(message.supportsResultReporting);
            if (message.packageRef != null && $Object.hasOwnProperty.call(message, "packageRef") && message.packageRef !== "")
                writer.uint32(/* id 33, wireType 2 =*/266).string(message.packageRef);
            if (message.hooks != null && $Object.hasOwnProperty.call(message, "hooks"))
                $root.pulumirpc.HookBindings.encode(message.hooks, writer.uint32(/* id 34, wireType 2 =*/274).fork(), _depth + 1).ldelim();
            if (message.hideDiffs != null && message.hideDiffs.length)
                for (let i = 0; i < message.hideDiffs.length; ++i)
                    writer.uint32(/* id 37, wireType 2 =*/298).string(message.hideDiffs[i]);
            if (message.replaceWith != null && message.replaceWith.length)
                for (let i = 0; i < message.replaceWith.length; ++i)
                    writer.uint32(/* id 38, wireType 2 =*/306).string(message.replaceWith[i]);
            if (message.replacementTrigger != null && $Object.hasOwnProperty.call(message, "replacementTrigger"))
                writer.uint32(/* id 39, wireType 2 =*/314).bytes(message.replacementTrigger);
            if (message.envVarMappings != null && $Object.hasOwnProperty.call(message, "envVarMappings"))
                for (let keys = $Object.keys(message.envVarMappings), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 41, wireType 2 =*/330).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.envVarMappings[keys[i]]).ldelim();
            if (message.stateMigrations != null && message.stateMigrations.length)
                for (let i = 0; i < message.stateMigrations.length; ++i)
                    $root.pulumirpc.Callback.encode(message.stateMigrations[i], writer.uint32(/* id 43, wireType 2 =*/346).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RegisterResourceRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RegisterResourceRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.parent = value;
                        else
                            delete message.parent;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.custom = value;
                        else
                            delete message.custom;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.object = reader.bytes();
                        message._object = "object";
                        continue;
                    }
                case 6: {
                        if (wireType !== 0)
                            break;
                        message.protect = reader.bool();
                        message._protect = "protect";
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if (!(message.dependencies && message.dependencies.length))
                            message.dependencies = [];
                        message.dependencies.push(reader.stringVerify());
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.provider = value;
                        else
                            delete message.provider;
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if (message.propertyDependencies === $util.emptyObject)
                            message.propertyDependencies = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.Urns.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.propertyDependencies, key);
                        message.propertyDependencies[key] = value || new $root.pulumirpc.Urns();
                        continue;
                    }
                case 10: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.deleteBeforeReplace = value;
                        else
                            delete message.deleteBeforeReplace;
                        continue;
                    }
                case 11: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                case 12: {
                        if (wireType !== 2)
                            break;
                        if (!(message.ignoreChanges && message.ignoreChanges.length))
                            message.ignoreChanges = [];
                        message.ignoreChanges.push(reader.stringVerify());
                        continue;
                    }
                case 13: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptSecrets = value;
                        else
                            delete message.acceptSecrets;
                        continue;
                    }
                case 14: {
                        if (wireType !== 2)
                            break;
                        if (!(message.additionalSecretOutputs && message.additionalSecretOutputs.length))
                            message.additionalSecretOutputs = [];
                        message.additionalSecretOutputs.push(reader.stringVerify());
                        continue;
                    }
                case 15: {
                        if (wireType !== 2)
                            break;
                        if (!(message.aliasURNs && message.aliasURNs.length))
                            message.aliasURNs = [];
                        message.aliasURNs.push(reader.stringVerify());
                        continue;
                    }
                case 16: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.importId = value;
                        else
                            delete message.importId;
                        continue;
                    }
                case 17: {
                        if (wireType !== 2)
                            break;
                        message.customTimeouts = $root.pulumirpc.CustomTimeouts.decode(reader, reader.size(), $undefined, _depth + 1, message.customTimeouts);
                        continue;
                    }
                case 18: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.deleteBeforeReplaceDefined = value;
                        else
                            delete message.deleteBeforeReplaceDefined;
                        continue;
                    }
                case 19: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.supportsPartialValues = value;
                        else
                            delete message.supportsPartialValues;
                        continue;
                    }
                case 20: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.remote = value;
                        else
                            delete message.remote;
                        continue;
                    }
                case 21: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptResources = value;
                        else
                            delete message.acceptResources;
                        continue;
                    }
                case 22: {
                        if (wireType !== 2)
                            break;
                        if (message.providers === $util.emptyObject)
                            message.providers = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.providers, key);
                        message.providers[key] = value;
                        continue;
                    }
                case 23: {
                        if (wireType !== 2)
                            break;
                        if (!(message.replaceOnChanges && message.replaceOnChanges.length))
                            message.replaceOnChanges = [];
                        message.replaceOnChanges.push(reader.stringVerify());
                        continue;
                    }
                case 24: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pluginDownloadURL = value;
                        else
                            delete message.pluginDownloadURL;
                        continue;
                    }
                case 25: {
                        if (wireType !== 0)
                            break;
                        message.retainOnDelete = reader.bool();
                        message._retainOnDelete = "retainOnDelete";
                        continue;
                    }
                case 26: {
                        if (wireType !== 2)
                            break;
                        if (!(message.aliases && message.aliases.length))
                            message.aliases = [];
                        message.aliases.push($root.pulumirpc.Alias.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                case 27: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.deletedWith = value;
                        else
                            delete message.deletedWith;
                        continue;
                    }
                case 28: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.aliasSpecs = value;
                        else
                            delete message.aliasSpecs;
                        continue;
                    }
                case 29: {
                        if (wireType !== 2)
                            break;
                        message.sourcePosition = $root.pulumirpc.SourcePosition.decode(reader, reader.size(), $undefined, _depth + 1, message.sourcePosition);
                        continue;
                    }
                case 31: {
                        if (wireType !== 2)
                            break;
                        if (!(message.transforms && message.transforms.length))
                            message.transforms = [];
                        message.transforms.push($root.pulumirpc.Callback.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                case 32: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.supportsResultReporting = value;
                        else
                            delete message.supportsResultReporting;
                        continue;
                    }
                case 33: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.packageRef = value;
                        else
                            delete message.packageRef;
                        continue;
                    }
                case 34: {
                        if (wireType !== 2)
                            break;
                        message.hooks = $root.pulumirpc.HookBindings.decode(reader, reader.size(), $undefined, _depth + 1, message.hooks);
                        continue;
                    }
                case 37: {
                        if (wireType !== 2)
                            break;
                        if (!(message.hideDiffs && message.hideDiffs.length))
                            message.hideDiffs = [];
                        message.hideDiffs.push(reader.stringVerify());
                        continue;
                    }
                case 38: {
                        if (wireType !== 2)
                            break;
                        if (!(message.replaceWith && message.replaceWith.length))
                            message.replaceWith = [];
                        message.replaceWith.push(reader.stringVerify());
                        continue;
                    }
                case 39: {
                        if (wireType !== 2)
                            break;
                        message.replacementTrigger = reader.bytes();
                        message._replacementTrigger = "replacementTrigger";
                        continue;
                    }
                case 41: {
                        if (wireType !== 2)
                            break;
                        if (message.envVarMappings === $util.emptyObject)
                            message.envVarMappings = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.envVarMappings, key);
                        message.envVarMappings[key] = value;
                        continue;
                    }
                case 43: {
                        if (wireType !== 2)
                            break;
                        if (!(message.stateMigrations && message.stateMigrations.length))
                            message.stateMigrations = [];
                        message.stateMigrations.push($root.pulumirpc.Callback.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RegisterResourceRequest;
    })();
    pulumirpc.RegisterResourceResponse = (function() {
        const RegisterResourceResponse = function (properties) {
            this.propertyDependencies = {};
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RegisterResourceResponse.prototype.urn = "";
        RegisterResourceResponse.prototype.id = "";
        RegisterResourceResponse.prototype.object = null;
        RegisterResourceResponse.prototype.propertyDependencies = $util.emptyObject;
        RegisterResourceResponse.prototype.result = 0;
        RegisterResourceResponse.prototype.unknown = false;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RegisterResourceResponse.prototype, "_object", {
            get: $util.oneOfGetter($oneOfFields = ["object"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        RegisterResourceResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.id);
            if (message.object != null && $Object.hasOwnProperty.call(message, "object"))
                writer.uint32(/* id 3, wireType 2 =*/26).bytes(message.object);
            if (message.propertyDependencies != null && $Object.hasOwnProperty.call(message, "propertyDependencies"))
                for (let keys = $Object.keys(message.propertyDependencies), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 6, wireType 2 =*/50).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.Urns.encode(message.propertyDependencies[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.result != null && $Object.hasOwnProperty.call(message, "result") && message.result !== 0)
                writer.uint32(/* id 7, wireType 0 =*/56).int32(message.result);
            if (message.unknown != null && $Object.hasOwnProperty.call(message, "unknown") && message.unknown !== false)
                writer.uint32(/* id 8, wireType 0 =*/64).bool(message.unknown);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RegisterResourceResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RegisterResourceResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.object = reader.bytes();
                        message._object = "object";
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if (message.propertyDependencies === $util.emptyObject)
                            message.propertyDependencies = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.Urns.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.propertyDependencies, key);
                        message.propertyDependencies[key] = value || new $root.pulumirpc.Urns();
                        continue;
                    }
                case 7: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.result = value;
                        else
                            delete message.result;
                        continue;
                    }
                case 8: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.unknown = value;
                        else
                            delete message.unknown;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RegisterResourceResponse;
    })();
    pulumirpc.RegisterResourceOutputsRequest = (function() {
        const RegisterResourceOutputsRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RegisterResourceOutputsRequest.prototype.urn = "";
        RegisterResourceOutputsRequest.prototype.outputs = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RegisterResourceOutputsRequest.prototype, "_outputs", {
            get: $util.oneOfGetter($oneOfFields = ["outputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        RegisterResourceOutputsRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.outputs != null && $Object.hasOwnProperty.call(message, "outputs"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.outputs);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RegisterResourceOutputsRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RegisterResourceOutputsRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.outputs = reader.bytes();
                        message._outputs = "outputs";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RegisterResourceOutputsRequest;
    })();
    pulumirpc.ReadResourceRequest = (function() {
        const ReadResourceRequest = function (properties) {
            this.dependencies = [];
            this.additionalSecretOutputs = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ReadResourceRequest.prototype.id = "";
        ReadResourceRequest.prototype.type = "";
        ReadResourceRequest.prototype.name = "";
        ReadResourceRequest.prototype.parent = "";
        ReadResourceRequest.prototype.properties = null;
        ReadResourceRequest.prototype.dependencies = $util.emptyArray;
        ReadResourceRequest.prototype.provider = "";
        ReadResourceRequest.prototype.version = "";
        ReadResourceRequest.prototype.acceptSecrets = false;
        ReadResourceRequest.prototype.additionalSecretOutputs = $util.emptyArray;
        ReadResourceRequest.prototype.acceptResources = false;
        ReadResourceRequest.prototype.pluginDownloadURL = "";
        ReadResourceRequest.prototype.sourcePosition = null;
        ReadResourceRequest.prototype.packageRef = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ReadResourceRequest.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ReadResourceRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.id);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.type);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.name);
            if (message.parent != null && $Object.hasOwnProperty.call(message, "parent") && message.parent !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.parent);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.properties);
            if (message.dependencies != null && message.dependencies.length)
                for (let i = 0; i < message.dependencies.length; ++i)
                    writer.uint32(/* id 6, wireType 2 =*/50).string(message.dependencies[i]);
            if (message.provider != null && $Object.hasOwnProperty.call(message, "provider") && message.provider !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.provider);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 8, wireType 2 =*/66).string(message.version);
            if (message.acceptSecrets != null && $Object.hasOwnProperty.call(message, "acceptSecrets") && message.acceptSecrets !== false)
                writer.uint32(/* id 9, wireType 0 =*/72).bool(message.acceptSecrets);
            if (message.additionalSecretOutputs != null && message.additionalSecretOutputs.length)
                for (let i = 0; i < message.additionalSecretOutputs.length; ++i)
                    writer.uint32(/* id 10, wireType 2 =*/82).string(message.additionalSecretOutputs[i]);
            if (message.acceptResources != null && $Object.hasOwnProperty.call(message, "acceptResources") && message.acceptResources !== false)
                writer.uint32(/* id 12, wireType 0 =*/96).bool(message.acceptResources);
            if (message.pluginDownloadURL != null && $Object.hasOwnProperty.call(message, "pluginDownloadURL") && message.pluginDownloadURL !== "")
                writer.uint32(/* id 13, wireType 2 =*/106).string(message.pluginDownloadURL);
            if (message.sourcePosition != null && $Object.hasOwnProperty.call(message, "sourcePosition"))
                $root.pulumirpc.SourcePosition.encode(message.sourcePosition, writer.uint32(/* id 14, wireType 2 =*/114).fork(), _depth + 1).ldelim();
            if (message.packageRef != null && $Object.hasOwnProperty.call(message, "packageRef") && message.packageRef !== "")
                writer.uint32(/* id 16, wireType 2 =*/130).string(message.packageRef);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ReadResourceRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ReadResourceRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.parent = value;
                        else
                            delete message.parent;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if (!(message.dependencies && message.dependencies.length))
                            message.dependencies = [];
                        message.dependencies.push(reader.stringVerify());
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.provider = value;
                        else
                            delete message.provider;
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                case 9: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptSecrets = value;
                        else
                            delete message.acceptSecrets;
                        continue;
                    }
                case 10: {
                        if (wireType !== 2)
                            break;
                        if (!(message.additionalSecretOutputs && message.additionalSecretOutputs.length))
                            message.additionalSecretOutputs = [];
                        message.additionalSecretOutputs.push(reader.stringVerify());
                        continue;
                    }
                case 12: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptResources = value;
                        else
                            delete message.acceptResources;
                        continue;
                    }
                case 13: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pluginDownloadURL = value;
                        else
                            delete message.pluginDownloadURL;
                        continue;
                    }
                case 14: {
                        if (wireType !== 2)
                            break;
                        message.sourcePosition = $root.pulumirpc.SourcePosition.decode(reader, reader.size(), $undefined, _depth + 1, message.sourcePosition);
                        continue;
                    }
                case 16: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.packageRef = value;
                        else
                            delete message.packageRef;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ReadResourceRequest;
    })();
    pulumirpc.ReadResourceResponse = (function() {
        const ReadResourceResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ReadResourceResponse.prototype.urn = "";
        ReadResourceResponse.prototype.properties = null;
        ReadResourceResponse.prototype.unknown = false;
        ReadResourceResponse.prototype.id = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ReadResourceResponse.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ReadResourceResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.properties);
            if (message.unknown != null && $Object.hasOwnProperty.call(message, "unknown") && message.unknown !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.unknown);
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 5, wireType 2 =*/42).string(message.id);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ReadResourceResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ReadResourceResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.unknown = value;
                        else
                            delete message.unknown;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ReadResourceResponse;
    })();
    pulumirpc.ResourceInvokeRequest = (function() {
        const ResourceInvokeRequest = function (properties) {
            this.dependsOn = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ResourceInvokeRequest.prototype.tok = "";
        ResourceInvokeRequest.prototype.args = null;
        ResourceInvokeRequest.prototype.provider = "";
        ResourceInvokeRequest.prototype.version = "";
        ResourceInvokeRequest.prototype.acceptResources = false;
        ResourceInvokeRequest.prototype.pluginDownloadURL = "";
        ResourceInvokeRequest.prototype.packageRef = "";
        ResourceInvokeRequest.prototype.dependsOn = $util.emptyArray;
        ResourceInvokeRequest.prototype.parent = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ResourceInvokeRequest.prototype, "_args", {
            get: $util.oneOfGetter($oneOfFields = ["args"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ResourceInvokeRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.tok != null && $Object.hasOwnProperty.call(message, "tok") && message.tok !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.tok);
            if (message.args != null && $Object.hasOwnProperty.call(message, "args"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.args);
            if (message.provider != null && $Object.hasOwnProperty.call(message, "provider") && message.provider !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.provider);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.version);
            if (message.acceptResources != null && $Object.hasOwnProperty.call(message, "acceptResources") && message.acceptResources !== false)
                writer.uint32(/* id 5, wireType 0 =*/40).bool(message.acceptResources);
            if (message.pluginDownloadURL != null && $Object.hasOwnProperty.call(message, "pluginDownloadURL") && message.pluginDownloadURL !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.pluginDownloadURL);
            if (message.packageRef != null && $Object.hasOwnProperty.call(message, "packageRef") && message.packageRef !== "")
                writer.uint32(/* id 9, wireType 2 =*/74).string(message.packageRef);
            if (message.dependsOn != null && message.dependsOn.length)
                for (let i = 0; i < message.dependsOn.length; ++i)
                    writer.uint32(/* id 13, wireType 2 =*/106).string(message.dependsOn[i]);
            if (message.parent != null && $Object.hasOwnProperty.call(message, "parent") && message.parent !== "")
                writer.uint32(/* id 15, wireType 2 =*/122).string(message.parent);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ResourceInvokeRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ResourceInvokeRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.tok = value;
                        else
                            delete message.tok;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.args = reader.bytes();
                        message._args = "args";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.provider = value;
                        else
                            delete message.provider;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                case 5: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.acceptResources = value;
                        else
                            delete message.acceptResources;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pluginDownloadURL = value;
                        else
                            delete message.pluginDownloadURL;
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.packageRef = value;
                        else
                            delete message.packageRef;
                        continue;
                    }
                case 13: {
                        if (wireType !== 2)
                            break;
                        if (!(message.dependsOn && message.dependsOn.length))
                            message.dependsOn = [];
                        message.dependsOn.push(reader.stringVerify());
                        continue;
                    }
                case 15: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.parent = value;
                        else
                            delete message.parent;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ResourceInvokeRequest;
    })();
    pulumirpc.ResourceCallRequest = (function() {
        const ResourceCallRequest = function (properties) {
            this.argDependencies = {};
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ResourceCallRequest.prototype.tok = "";
        ResourceCallRequest.prototype.args = null;
        ResourceCallRequest.prototype.argDependencies = $util.emptyObject;
        ResourceCallRequest.prototype.provider = "";
        ResourceCallRequest.prototype.version = "";
        ResourceCallRequest.prototype.pluginDownloadURL = "";
        ResourceCallRequest.prototype.packageRef = "";
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ResourceCallRequest.prototype, "_args", {
            get: $util.oneOfGetter($oneOfFields = ["args"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ResourceCallRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.tok != null && $Object.hasOwnProperty.call(message, "tok") && message.tok !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.tok);
            if (message.args != null && $Object.hasOwnProperty.call(message, "args"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.args);
            if (message.argDependencies != null && $Object.hasOwnProperty.call(message, "argDependencies"))
                for (let keys = $Object.keys(message.argDependencies), i = 0; i < keys.length; ++i) {
                    writer.uint32(/* id 3, wireType 2 =*/26).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]);
                    $root.pulumirpc.Urns.encode(message.argDependencies[keys[i]], writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim().ldelim();
                }
            if (message.provider != null && $Object.hasOwnProperty.call(message, "provider") && message.provider !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.provider);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 5, wireType 2 =*/42).string(message.version);
            if (message.pluginDownloadURL != null && $Object.hasOwnProperty.call(message, "pluginDownloadURL") && message.pluginDownloadURL !== "")
                writer.uint32(/* id 13, wireType 2 =*/106).string(message.pluginDownloadURL);
            if (message.packageRef != null && $Object.hasOwnProperty.call(message, "packageRef") && message.packageRef !== "")
                writer.uint32(/* id 17, wireType 2 =*/138).string(message.packageRef);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ResourceCallRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ResourceCallRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.tok = value;
                        else
                            delete message.tok;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.args = reader.bytes();
                        message._args = "args";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (message.argDependencies === $util.emptyObject)
                            message.argDependencies = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = null;
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = $root.pulumirpc.Urns.decode(reader, reader.size(), $undefined, _depth + 1, value);
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.argDependencies, key);
                        message.argDependencies[key] = value || new $root.pulumirpc.Urns();
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.provider = value;
                        else
                            delete message.provider;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                case 13: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pluginDownloadURL = value;
                        else
                            delete message.pluginDownloadURL;
                        continue;
                    }
                case 17: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.packageRef = value;
                        else
                            delete message.packageRef;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ResourceCallRequest;
    })();
    pulumirpc.RegisterResourceHookRequest = (function() {
        const RegisterResourceHookRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RegisterResourceHookRequest.prototype.name = "";
        RegisterResourceHookRequest.prototype.callback = null;
        RegisterResourceHookRequest.prototype.onDryRun = false;
        RegisterResourceHookRequest.prototype.ignoreErrors = false;
        RegisterResourceHookRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.name);
            if (message.callback != null && $Object.hasOwnProperty.call(message, "callback"))
                $root.pulumirpc.Callback.encode(message.callback, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
            if (message.onDryRun != null && $Object.hasOwnProperty.call(message, "onDryRun") && message.onDryRun !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.onDryRun);
            if (message.ignoreErrors != null && $Object.hasOwnProperty.call(message, "ignoreErrors") && message.ignoreErrors !== false)
                writer.uint32(/* id 4, wireType 0 =*/32).bool(message.ignoreErrors);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RegisterResourceHookRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RegisterResourceHookRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.callback = $root.pulumirpc.Callback.decode(reader, reader.size(), $undefined, _depth + 1, message.callback);
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.onDryRun = value;
                        else
                            delete message.onDryRun;
                        continue;
                    }
                case 4: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.ignoreErrors = value;
                        else
                            delete message.ignoreErrors;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RegisterResourceHookRequest;
    })();
    pulumirpc.VersionRange = (function() {
        const VersionRange = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        VersionRange.prototype.range = "";
        VersionRange.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.range != null && $Object.hasOwnProperty.call(message, "range") && message.range !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.range);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        VersionRange.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.VersionRange();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.range = value;
                        else
                            delete message.range;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return VersionRange;
    })();
    pulumirpc.LogRequest = (function() {
        const LogRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        LogRequest.prototype.severity = 0;
        LogRequest.prototype.message = "";
        LogRequest.prototype.urn = "";
        LogRequest.prototype.ephemeral = false;
        LogRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.severity != null && $Object.hasOwnProperty.call(message, "severity") && message.severity !== 0)
                writer.uint32(/* id 1, wireType 0 =*/8).int32(message.severity);
            if (message.message != null && $Object.hasOwnProperty.call(message, "message") && message.message !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.message);
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.urn);
            if (message.ephemeral != null && $Object.hasOwnProperty.call(message, "ephemeral") && message.ephemeral !== false)
                writer.uint32(/* id 5, wireType 0 =*/40).bool(message.ephemeral);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        LogRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.LogRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.severity = value;
                        else
                            delete message.severity;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.message = value;
                        else
                            delete message.message;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 5: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.ephemeral = value;
                        else
                            delete message.ephemeral;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return LogRequest;
    })();
    pulumirpc.RootResource = (function() {
        const RootResource = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RootResource.prototype.urn = "";
        RootResource.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RootResource.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RootResource();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RootResource;
    })();
    pulumirpc.Callback = (function() {
        const Callback = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        Callback.prototype.target = "";
        Callback.prototype.token = "";
        Callback.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.target != null && $Object.hasOwnProperty.call(message, "target") && message.target !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.target);
            if (message.token != null && $Object.hasOwnProperty.call(message, "token") && message.token !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.token);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        Callback.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.Callback();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.target = value;
                        else
                            delete message.target;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.token = value;
                        else
                            delete message.token;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return Callback;
    })();
    pulumirpc.CallbackInvokeRequest = (function() {
        const CallbackInvokeRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CallbackInvokeRequest.prototype.token = "";
        CallbackInvokeRequest.prototype.request = $util.newBuffer([]);
        CallbackInvokeRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.token != null && $Object.hasOwnProperty.call(message, "token") && message.token !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.token);
            if (message.request != null && $Object.hasOwnProperty.call(message, "request") && message.request.length)
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.request);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CallbackInvokeRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CallbackInvokeRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.token = value;
                        else
                            delete message.token;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.bytes()).length)
                            message.request = value;
                        else
                            delete message.request;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CallbackInvokeRequest;
    })();
    pulumirpc.CallbackInvokeResponse = (function() {
        const CallbackInvokeResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        CallbackInvokeResponse.prototype.response = $util.newBuffer([]);
        CallbackInvokeResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.response != null && $Object.hasOwnProperty.call(message, "response") && message.response.length)
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.response);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        CallbackInvokeResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.CallbackInvokeResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.bytes()).length)
                            message.response = value;
                        else
                            delete message.response;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return CallbackInvokeResponse;
    })();
    pulumirpc.TransformResourceOptions = (function() {
        const TransformResourceOptions = function (properties) {
            this.dependsOn = [];
            this.ignoreChanges = [];
            this.replaceOnChanges = [];
            this.aliases = [];
            this.additionalSecretOutputs = [];
            this.providers = {};
            this.hideDiffs = [];
            this.replaceWith = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        TransformResourceOptions.prototype.dependsOn = $util.emptyArray;
        TransformResourceOptions.prototype.protect = null;
        TransformResourceOptions.prototype.ignoreChanges = $util.emptyArray;
        TransformResourceOptions.prototype.replaceOnChanges = $util.emptyArray;
        TransformResourceOptions.prototype.version = "";
        TransformResourceOptions.prototype.aliases = $util.emptyArray;
        TransformResourceOptions.prototype.provider = "";
        TransformResourceOptions.prototype.customTimeouts = null;
        TransformResourceOptions.prototype.pluginDownloadURL = "";
        TransformResourceOptions.prototype.retainOnDelete = null;
        TransformResourceOptions.prototype.deletedWith = "";
        TransformResourceOptions.prototype.deleteBeforeReplace = null;
        TransformResourceOptions.prototype.additionalSecretOutputs = $util.emptyArray;
        TransformResourceOptions.prototype.providers = $util.emptyObject;
        TransformResourceOptions.prototype.hooks = null;
        TransformResourceOptions.prototype.importId = "";
        TransformResourceOptions.prototype.hideDiffs = $util.emptyArray;
        TransformResourceOptions.prototype.replaceWith = $util.emptyArray;
        TransformResourceOptions.prototype.replacementTrigger = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformResourceOptions.prototype, "_protect", {
            get: $util.oneOfGetter($oneOfFields = ["protect"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformResourceOptions.prototype, "_retainOnDelete", {
            get: $util.oneOfGetter($oneOfFields = ["retainOnDelete"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformResourceOptions.prototype, "_deleteBeforeReplace", {
            get: $util.oneOfGetter($oneOfFields = ["deleteBeforeReplace"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformResourceOptions.prototype, "_replacementTrigger", {
            get: $util.oneOfGetter($oneOfFields = ["replacementTrigger"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        TransformResourceOptions.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.dependsOn != null && message.dependsOn.length)
                for (let i = 0; i < message.dependsOn.length; ++i)
                    writer.uint32(/* id 1, wireType 2 =*/10).string(message.dependsOn[i]);
            if (message.protect != null && $Object.hasOwnProperty.call(message, "protect"))
                writer.uint32(/* id 2, wireType 0 =*/16).bool(message.protect);
            if (message.ignoreChanges != null && message.ignoreChanges.length)
                for (let i = 0; i < message.ignoreChanges.length; ++i)
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.ignoreChanges[i]);
            if (message.replaceOnChanges != null && message.replaceOnChanges.length)
                for (let i = 0; i < message.replaceOnChanges.length; ++i)
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.replaceOnChanges[i]);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 5, wireType 2 =*/42).string(message.version);
            if (message.aliases != null && message.aliases.length)
                for (let i = 0; i < message.aliases.length; ++i)
                    $root.pulumirpc.Alias.encode(message.aliases[i], writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
            if (message.provider != null && $Object.hasOwnProperty.call(message, "provider") && message.provider !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.provider);
            if (message.customTimeouts != null && $Object.hasOwnProperty.call(message, "customTimeouts"))
                $root.pulumirpc.CustomTimeouts.encode(message.customTimeouts, writer.uint32(/* id 8, wireType 2 =*/66).fork(), _depth + 1).ldelim();
            if (message.pluginDownloadURL != null && $Object.hasOwnProperty.call(message, "pluginDownloadURL") && message.pluginDownloadURL !== "")
                writer.uint32(/* id 9, wireType 2 =*/74).string(message.pluginDownloadURL);
            if (message.retainOnDelete != null && $Object.hasOwnProperty.call(message, "retainOnDelete"))
                writer.uint32(/* id 10, wireType 0 =*/80).bool(message.retainOnDelete);
            if (message.deletedWith != null && $Object.hasOwnProperty.call(message, "deletedWith") && message.deletedWith !== "")
                writer.uint32(/* id 11, wireType 2 =*/90).string(message.deletedWith);
            if (message.deleteBeforeReplace != null && $Object.hasOwnProperty.call(message, "deleteBeforeReplace"))
                writer.uint32(/* id 12, wireType 0 =*/96).bool(message.deleteBeforeReplace);
            if (message.additionalSecretOutputs != null && message.additionalSecretOutputs.length)
                for (let i = 0; i < message.additionalSecretOutputs.length; ++i)
                    writer.uint32(/* id 13, wireType 2 =*/106).string(message.additionalSecretOutputs[i]);
            if (message.providers != null && $Object.hasOwnProperty.call(message, "providers"))
                for (let keys = $Object.keys(message.providers), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 14, wireType 2 =*/114).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.providers[keys[i]]).ldelim();
            if (message.hooks != null && $Object.hasOwnProperty.call(message, "hooks"))
                $root.pulumirpc.HookBindings.encode(message.hooks, writer.uint32(/* id 16, wireType 2 =*/130).fork(), _depth + 1).ldelim();
            if (message.importId != null && $Object.hasOwnProperty.call(message, "importId") && message.importId !== "")
                writer.uint32(/* id 17, wireType 2 =*/138).string(message.importId);
            if (message.hideDiffs != null && message.hideDiffs.length)
                for (let i = 0; i < message.hideDiffs.length; ++i)
                    writer.uint32(/* id 18, wireType 2 =*/146).string(message.hideDiffs[i]);
            if (message.replaceWith != null && message.replaceWith.length)
                for (let i = 0; i < message.replaceWith.length; ++i)
                    writer.uint32(/* id 19, wireType 2 =*/154).string(message.replaceWith[i]);
            if (message.replacementTrigger != null && $Object.hasOwnProperty.call(message, "replacementTrigger"))
                writer.uint32(/* id 20, wireType 2 =*/162).bytes(message.replacementTrigger);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        TransformResourceOptions.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.TransformResourceOptions();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if (!(message.dependsOn && message.dependsOn.length))
                            message.dependsOn = [];
                        message.dependsOn.push(reader.stringVerify());
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        message.protect = reader.bool();
                        message._protect = "protect";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (!(message.ignoreChanges && message.ignoreChanges.length))
                            message.ignoreChanges = [];
                        message.ignoreChanges.push(reader.stringVerify());
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if (!(message.replaceOnChanges && message.replaceOnChanges.length))
                            message.replaceOnChanges = [];
                        message.replaceOnChanges.push(reader.stringVerify());
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if (!(message.aliases && message.aliases.length))
                            message.aliases = [];
                        message.aliases.push($root.pulumirpc.Alias.decode(reader, reader.size(), $undefined, _depth + 1));
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.provider = value;
                        else
                            delete message.provider;
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        message.customTimeouts = $root.pulumirpc.CustomTimeouts.decode(reader, reader.size(), $undefined, _depth + 1, message.customTimeouts);
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pluginDownloadURL = value;
                        else
                            delete message.pluginDownloadURL;
                        continue;
                    }
                case 10: {
                        if (wireType !== 0)
                            break;
                        message.retainOnDelete = reader.bool();
                        message._retainOnDelete = "retainOnDelete";
                        continue;
                    }
                case 11: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.deletedWith = value;
                        else
                            delete message.deletedWith;
                        continue;
                    }
                case 12: {
                        if (wireType !== 0)
                            break;
                        message.deleteBeforeReplace = reader.bool();
                        message._deleteBeforeReplace = "deleteBeforeReplace";
                        continue;
                    }
                case 13: {
                        if (wireType !== 2)
                            break;
                        if (!(message.additionalSecretOutputs && message.additionalSecretOutputs.length))
                            message.additionalSecretOutputs = [];
                        message.additionalSecretOutputs.push(reader.stringVerify());
                        continue;
                    }
                case 14: {
                        if (wireType !== 2)
                            break;
                        if (message.providers === $util.emptyObject)
                            message.providers = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.providers, key);
                        message.providers[key] = value;
                        continue;
                    }
                case 16: {
                        if (wireType !== 2)
                            break;
                        message.hooks = $root.pulumirpc.HookBindings.decode(reader, reader.size(), $undefined, _depth + 1, message.hooks);
                        continue;
                    }
                case 17: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.importId = value;
                        else
                            delete message.importId;
                        continue;
                    }
                case 18: {
                        if (wireType !== 2)
                            break;
                        if (!(message.hideDiffs && message.hideDiffs.length))
                            message.hideDiffs = [];
                        message.hideDiffs.push(reader.stringVerify());
                        continue;
                    }
                case 19: {
                        if (wireType !== 2)
                            break;
                        if (!(message.replaceWith && message.replaceWith.length))
                            message.replaceWith = [];
                        message.replaceWith.push(reader.stringVerify());
                        continue;
                    }
                case 20: {
                        if (wireType !== 2)
                            break;
                        message.replacementTrigger = reader.bytes();
                        message._replacementTrigger = "replacementTrigger";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return TransformResourceOptions;
    })();
    pulumirpc.TransformRequest = (function() {
        const TransformRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        TransformRequest.prototype.type = "";
        TransformRequest.prototype.name = "";
        TransformRequest.prototype.custom = false;
        TransformRequest.prototype.parent = "";
        TransformRequest.prototype.properties = null;
        TransformRequest.prototype.options = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformRequest.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        TransformRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.type);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.name);
            if (message.custom != null && $Object.hasOwnProperty.call(message, "custom") && message.custom !== false)
                writer.uint32(/* id 3, wireType 0 =*/24).bool(message.custom);
            if (message.parent != null && $Object.hasOwnProperty.call(message, "parent") && message.parent !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.parent);
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.properties);
            if (message.options != null && $Object.hasOwnProperty.call(message, "options"))
                $root.pulumirpc.TransformResourceOptions.encode(message.options, writer.uint32(/* id 6, wireType 2 =*/50).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        TransformRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.TransformRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.custom = value;
                        else
                            delete message.custom;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.parent = value;
                        else
                            delete message.parent;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        message.options = $root.pulumirpc.TransformResourceOptions.decode(reader, reader.size(), $undefined, _depth + 1, message.options);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return TransformRequest;
    })();
    pulumirpc.TransformResponse = (function() {
        const TransformResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        TransformResponse.prototype.properties = null;
        TransformResponse.prototype.options = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformResponse.prototype, "_properties", {
            get: $util.oneOfGetter($oneOfFields = ["properties"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        TransformResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.properties != null && $Object.hasOwnProperty.call(message, "properties"))
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.properties);
            if (message.options != null && $Object.hasOwnProperty.call(message, "options"))
                $root.pulumirpc.TransformResourceOptions.encode(message.options, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        TransformResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.TransformResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message.properties = reader.bytes();
                        message._properties = "properties";
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.options = $root.pulumirpc.TransformResourceOptions.decode(reader, reader.size(), $undefined, _depth + 1, message.options);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return TransformResponse;
    })();
    pulumirpc.TransformInvokeOptions = (function() {
        const TransformInvokeOptions = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        TransformInvokeOptions.prototype.provider = "";
        TransformInvokeOptions.prototype.pluginDownloadURL = "";
        TransformInvokeOptions.prototype.version = "";
        TransformInvokeOptions.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.provider != null && $Object.hasOwnProperty.call(message, "provider") && message.provider !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.provider);
            if (message.pluginDownloadURL != null && $Object.hasOwnProperty.call(message, "pluginDownloadURL") && message.pluginDownloadURL !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.pluginDownloadURL);
            if (message.version != null && $Object.hasOwnProperty.call(message, "version") && message.version !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.version);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        TransformInvokeOptions.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.TransformInvokeOptions();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.provider = value;
                        else
                            delete message.provider;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pluginDownloadURL = value;
                        else
                            delete message.pluginDownloadURL;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.version = value;
                        else
                            delete message.version;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return TransformInvokeOptions;
    })();
    pulumirpc.TransformInvokeRequest = (function() {
        const TransformInvokeRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        TransformInvokeRequest.prototype.token = "";
        TransformInvokeRequest.prototype.args = null;
        TransformInvokeRequest.prototype.options = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformInvokeRequest.prototype, "_args", {
            get: $util.oneOfGetter($oneOfFields = ["args"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        TransformInvokeRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.token != null && $Object.hasOwnProperty.call(message, "token") && message.token !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.token);
            if (message.args != null && $Object.hasOwnProperty.call(message, "args"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.args);
            if (message.options != null && $Object.hasOwnProperty.call(message, "options"))
                $root.pulumirpc.TransformInvokeOptions.encode(message.options, writer.uint32(/* id 3, wireType 2 =*/26).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        TransformInvokeRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.TransformInvokeRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.token = value;
                        else
                            delete message.token;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.args = reader.bytes();
                        message._args = "args";
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        message.options = $root.pulumirpc.TransformInvokeOptions.decode(reader, reader.size(), $undefined, _depth + 1, message.options);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return TransformInvokeRequest;
    })();
    pulumirpc.TransformInvokeResponse = (function() {
        const TransformInvokeResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        TransformInvokeResponse.prototype.args = null;
        TransformInvokeResponse.prototype.options = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(TransformInvokeResponse.prototype, "_args", {
            get: $util.oneOfGetter($oneOfFields = ["args"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        TransformInvokeResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.args != null && $Object.hasOwnProperty.call(message, "args"))
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.args);
            if (message.options != null && $Object.hasOwnProperty.call(message, "options"))
                $root.pulumirpc.TransformInvokeOptions.encode(message.options, writer.uint32(/* id 2, wireType 2 =*/18).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        TransformInvokeResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.TransformInvokeResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message.args = reader.bytes();
                        message._args = "args";
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.options = $root.pulumirpc.TransformInvokeOptions.decode(reader, reader.size(), $undefined, _depth + 1, message.options);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return TransformInvokeResponse;
    })();
    pulumirpc.ResourceHookRequest = (function() {
        const ResourceHookRequest = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ResourceHookRequest.prototype.urn = "";
        ResourceHookRequest.prototype.id = "";
        ResourceHookRequest.prototype.name = "";
        ResourceHookRequest.prototype.type = "";
        ResourceHookRequest.prototype.newInputs = null;
        ResourceHookRequest.prototype.oldInputs = null;
        ResourceHookRequest.prototype.newOutputs = null;
        ResourceHookRequest.prototype.oldOutputs = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ResourceHookRequest.prototype, "_newInputs", {
            get: $util.oneOfGetter($oneOfFields = ["newInputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ResourceHookRequest.prototype, "_oldInputs", {
            get: $util.oneOfGetter($oneOfFields = ["oldInputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ResourceHookRequest.prototype, "_newOutputs", {
            get: $util.oneOfGetter($oneOfFields = ["newOutputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ResourceHookRequest.prototype, "_oldOutputs", {
            get: $util.oneOfGetter($oneOfFields = ["oldOutputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ResourceHookRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.id);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.type);
            if (message.newInputs != null && $Object.hasOwnProperty.call(message, "newInputs"))
                writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.newInputs);
            if (message.oldInputs != null && $Object.hasOwnProperty.call(message, "oldInputs"))
                writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.oldInputs);
            if (message.newOutputs != null && $Object.hasOwnProperty.call(message, "newOutputs"))
                writer.uint32(/* id 7, wireType 2 =*/58).bytes(message.newOutputs);
            if (message.oldOutputs != null && $Object.hasOwnProperty.call(message, "oldOutputs"))
                writer.uint32(/* id 8, wireType 2 =*/66).bytes(message.oldOutputs);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ResourceHookRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ResourceHookRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.newInputs = reader.bytes();
                        message._newInputs = "newInputs";
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        message.oldInputs = reader.bytes();
                        message._oldInputs = "oldInputs";
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        message.newOutputs = reader.bytes();
                        message._newOutputs = "newOutputs";
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        message.oldOutputs = reader.bytes();
                        message._oldOutputs = "oldOutputs";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ResourceHookRequest;
    })();
    pulumirpc.ResourceHookResponse = (function() {
        const ResourceHookResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ResourceHookResponse.prototype.error = "";
        ResourceHookResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.error);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ResourceHookResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ResourceHookResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.error = value;
                        else
                            delete message.error;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ResourceHookResponse;
    })();
    pulumirpc.ErrorHookRequest = (function() {
        const ErrorHookRequest = function (properties) {
            this.errors = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ErrorHookRequest.prototype.urn = "";
        ErrorHookRequest.prototype.id = "";
        ErrorHookRequest.prototype.name = "";
        ErrorHookRequest.prototype.type = "";
        ErrorHookRequest.prototype.newInputs = null;
        ErrorHookRequest.prototype.oldInputs = null;
        ErrorHookRequest.prototype.oldOutputs = null;
        ErrorHookRequest.prototype.failedOperation = "";
        ErrorHookRequest.prototype.errors = $util.emptyArray;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ErrorHookRequest.prototype, "_newInputs", {
            get: $util.oneOfGetter($oneOfFields = ["newInputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ErrorHookRequest.prototype, "_oldInputs", {
            get: $util.oneOfGetter($oneOfFields = ["oldInputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ErrorHookRequest.prototype, "_oldOutputs", {
            get: $util.oneOfGetter($oneOfFields = ["oldOutputs"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ErrorHookRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.urn != null && $Object.hasOwnProperty.call(message, "urn") && message.urn !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.urn);
            if (message.id != null && $Object.hasOwnProperty.call(message, "id") && message.id !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.id);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.name);
            if (message.type != null && $Object.hasOwnProperty.call(message, "type") && message.type !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.type);
            if (message.newInputs != null && $Object.hasOwnProperty.call(message, "newInputs"))
                writer.uint32(/* id 5, wireType 2 =*/42).bytes(message.newInputs);
            if (message.oldInputs != null && $Object.hasOwnProperty.call(message, "oldInputs"))
                writer.uint32(/* id 6, wireType 2 =*/50).bytes(message.oldInputs);
            if (message.oldOutputs != null && $Object.hasOwnProperty.call(message, "oldOutputs"))
                writer.uint32(/* id 7, wireType 2 =*/58).bytes(message.oldOutputs);
            if (message.failedOperation != null && $Object.hasOwnProperty.call(message, "failedOperation") && message.failedOperation !== "")
                writer.uint32(/* id 8, wireType 2 =*/66).string(message.failedOperation);
            if (message.errors != null && message.errors.length)
                for (let i = 0; i < message.errors.length; ++i)
                    writer.uint32(/* id 9, wireType 2 =*/74).string(message.errors[i]);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ErrorHookRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ErrorHookRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.urn = value;
                        else
                            delete message.urn;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.id = value;
                        else
                            delete message.id;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.type = value;
                        else
                            delete message.type;
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.newInputs = reader.bytes();
                        message._newInputs = "newInputs";
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        message.oldInputs = reader.bytes();
                        message._oldInputs = "oldInputs";
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        message.oldOutputs = reader.bytes();
                        message._oldOutputs = "oldOutputs";
                        continue;
                    }
                case 8: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.failedOperation = value;
                        else
                            delete message.failedOperation;
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if (!(message.errors && message.errors.length))
                            message.errors = [];
                        message.errors.push(reader.stringVerify());
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ErrorHookRequest;
    })();
    pulumirpc.ErrorHookResponse = (function() {
        const ErrorHookResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ErrorHookResponse.prototype.error = "";
        ErrorHookResponse.prototype.retry = false;
        ErrorHookResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.error);
            if (message.retry != null && $Object.hasOwnProperty.call(message, "retry") && message.retry !== false)
                writer.uint32(/* id 2, wireType 0 =*/16).bool(message.retry);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ErrorHookResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ErrorHookResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.error = value;
                        else
                            delete message.error;
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.retry = value;
                        else
                            delete message.retry;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ErrorHookResponse;
    })();
    pulumirpc.ProgramInfo = (function() {
        const ProgramInfo = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        ProgramInfo.prototype.rootDirectory = "";
        ProgramInfo.prototype.programDirectory = "";
        ProgramInfo.prototype.entryPoint = "";
        ProgramInfo.prototype.runtimeOptions = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(ProgramInfo.prototype, "_runtimeOptions", {
            get: $util.oneOfGetter($oneOfFields = ["runtimeOptions"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        ProgramInfo.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.rootDirectory != null && $Object.hasOwnProperty.call(message, "rootDirectory") && message.rootDirectory !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.rootDirectory);
            if (message.programDirectory != null && $Object.hasOwnProperty.call(message, "programDirectory") && message.programDirectory !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.programDirectory);
            if (message.entryPoint != null && $Object.hasOwnProperty.call(message, "entryPoint") && message.entryPoint !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.entryPoint);
            if (message.runtimeOptions != null && $Object.hasOwnProperty.call(message, "runtimeOptions"))
                writer.uint32(/* id 4, wireType 2 =*/34).bytes(message.runtimeOptions);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        ProgramInfo.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.ProgramInfo();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.rootDirectory = value;
                        else
                            delete message.rootDirectory;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.programDirectory = value;
                        else
                            delete message.programDirectory;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.entryPoint = value;
                        else
                            delete message.entryPoint;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        message.runtimeOptions = reader.bytes();
                        message._runtimeOptions = "runtimeOptions";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return ProgramInfo;
    })();
    pulumirpc.RunRequest = (function() {
        const RunRequest = function (properties) {
            this.config = {};
            this.configSecretKeys = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RunRequest.prototype.project = "";
        RunRequest.prototype.stack = "";
        RunRequest.prototype.pwd = "";
        RunRequest.prototype.program = "";
        RunRequest.prototype.config = $util.emptyObject;
        RunRequest.prototype.dryRun = false;
        RunRequest.prototype.parallel = 0;
        RunRequest.prototype.monitorAddress = "";
        RunRequest.prototype.configSecretKeys = $util.emptyArray;
        RunRequest.prototype.organization = "";
        RunRequest.prototype.info = null;
        RunRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.project != null && $Object.hasOwnProperty.call(message, "project") && message.project !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.project);
            if (message.stack != null && $Object.hasOwnProperty.call(message, "stack") && message.stack !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.stack);
            if (message.pwd != null && $Object.hasOwnProperty.call(message, "pwd") && message.pwd !== "")
                writer.uint32(/* id 3, wireType 2 =*/26).string(message.pwd);
            if (message.program != null && $Object.hasOwnProperty.call(message, "program") && message.program !== "")
                writer.uint32(/* id 4, wireType 2 =*/34).string(message.program);
            if (message.config != null && $Object.hasOwnProperty.call(message, "config"))
                for (let keys = $Object.keys(message.config), i = 0; i < keys.length; ++i)
                    writer.uint32(/* id 6, wireType 2 =*/50).fork().uint32(/* id 1, wireType 2 =*/10).string(keys[i]).uint32(/* id 2, wireType 2 =*/18).string(message.config[keys[i]]).ldelim();
            if (message.dryRun != null && $Object.hasOwnProperty.call(message, "dryRun") && message.dryRun !== false)
                writer.uint32(/* id 7, wireType 0 =*/56).bool(message.dryRun);
            if (message.parallel != null && $Object.hasOwnProperty.call(message, "parallel") && message.parallel !== 0)
                writer.uint32(/* id 8, wireType 0 =*/64).int32(message.parallel);
            if (message.monitorAddress != null && $Object.hasOwnProperty.call(message, "monitorAddress") && message.monitorAddress !== "")
                writer.uint32(/* id 9, wireType 2 =*/74).string(message.monitorAddress);
            if (message.configSecretKeys != null && message.configSecretKeys.length)
                for (let i = 0; i < message.configSecretKeys.length; ++i)
                    writer.uint32(/* id 11, wireType 2 =*/90).string(message.configSecretKeys[i]);
            if (message.organization != null && $Object.hasOwnProperty.call(message, "organization") && message.organization !== "")
                writer.uint32(/* id 12, wireType 2 =*/98).string(message.organization);
            if (message.info != null && $Object.hasOwnProperty.call(message, "info"))
                $root.pulumirpc.ProgramInfo.encode(message.info, writer.uint32(/* id 14, wireType 2 =*/114).fork(), _depth + 1).ldelim();
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RunRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, key, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RunRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.project = value;
                        else
                            delete message.project;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.stack = value;
                        else
                            delete message.stack;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pwd = value;
                        else
                            delete message.pwd;
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.program = value;
                        else
                            delete message.program;
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if (message.config === $util.emptyObject)
                            message.config = {};
                        let end2 = reader.size() + reader.pos;
                        if (end2 > reader.len)
                            throw $RangeError("index out of range");
                        reader.len = end2;
                        key = "";
                        value = "";
                        while (reader.pos < end2) {
                            let tag2 = reader.tag();
                            wireType = tag2 & 7;
                            switch (tag2 >>>= 3) {
                            case 1:
                                if (wireType !== 2)
                                    break;
                                key = reader.stringVerify();
                                continue;
                            case 2:
                                if (wireType !== 2)
                                    break;
                                value = reader.stringVerify();
                                continue;
                            }
                            reader.skipType(wireType, _depth, tag2);
                        }
                        if (reader.pos !== end2)
                            throw $RangeError("index out of range");
                        reader.len = end;
                        if (key === "__proto__")
                            $util.makeProp(message.config, key);
                        message.config[key] = value;
                        continue;
                    }
                case 7: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.dryRun = value;
                        else
                            delete message.dryRun;
                        continue;
                    }
                case 8: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.int32())
                            message.parallel = value;
                        else
                            delete message.parallel;
                        continue;
                    }
                case 9: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.monitorAddress = value;
                        else
                            delete message.monitorAddress;
                        continue;
                    }
                case 11: {
                        if (wireType !== 2)
                            break;
                        if (!(message.configSecretKeys && message.configSecretKeys.length))
                            message.configSecretKeys = [];
                        message.configSecretKeys.push(reader.stringVerify());
                        continue;
                    }
                case 12: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.organization = value;
                        else
                            delete message.organization;
                        continue;
                    }
                case 14: {
                        if (wireType !== 2)
                            break;
                        message.info = $root.pulumirpc.ProgramInfo.decode(reader, reader.size(), $undefined, _depth + 1, message.info);
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RunRequest;
    })();
    pulumirpc.RunResponse = (function() {
        const RunResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RunResponse.prototype.error = "";
        RunResponse.prototype.bail = false;
        RunResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.error != null && $Object.hasOwnProperty.call(message, "error") && message.error !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.error);
            if (message.bail != null && $Object.hasOwnProperty.call(message, "bail") && message.bail !== false)
                writer.uint32(/* id 2, wireType 0 =*/16).bool(message.bail);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RunResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RunResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.error = value;
                        else
                            delete message.error;
                        continue;
                    }
                case 2: {
                        if (wireType !== 0)
                            break;
                        if (value = reader.bool())
                            message.bail = value;
                        else
                            delete message.bail;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RunResponse;
    })();
    pulumirpc.RunPluginRequest = (function() {
        const RunPluginRequest = function (properties) {
            this.argv = [];
            this.env = [];
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RunPluginRequest.prototype.pwd = "";
        RunPluginRequest.prototype.program = "";
        RunPluginRequest.prototype.argv = $util.emptyArray;
        RunPluginRequest.prototype.env = $util.emptyArray;
        RunPluginRequest.prototype.info = null;
        RunPluginRequest.prototype.kind = "";
        RunPluginRequest.prototype.name = "";
        RunPluginRequest.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.pwd != null && $Object.hasOwnProperty.call(message, "pwd") && message.pwd !== "")
                writer.uint32(/* id 1, wireType 2 =*/10).string(message.pwd);
            if (message.program != null && $Object.hasOwnProperty.call(message, "program") && message.program !== "")
                writer.uint32(/* id 2, wireType 2 =*/18).string(message.program);
            if (message.argv != null && message.argv.length)
                for (let i = 0; i < message.argv.length; ++i)
                    writer.uint32(/* id 3, wireType 2 =*/26).string(message.argv[i]);
            if (message.env != null && message.env.length)
                for (let i = 0; i < message.env.length; ++i)
                    writer.uint32(/* id 4, wireType 2 =*/34).string(message.env[i]);
            if (message.info != null && $Object.hasOwnProperty.call(message, "info"))
                $root.pulumirpc.ProgramInfo.encode(message.info, writer.uint32(/* id 5, wireType 2 =*/42).fork(), _depth + 1).ldelim();
            if (message.kind != null && $Object.hasOwnProperty.call(message, "kind") && message.kind !== "")
                writer.uint32(/* id 6, wireType 2 =*/50).string(message.kind);
            if (message.name != null && $Object.hasOwnProperty.call(message, "name") && message.name !== "")
                writer.uint32(/* id 7, wireType 2 =*/58).string(message.name);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RunPluginRequest.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message, value;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RunPluginRequest();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.pwd = value;
                        else
                            delete message.pwd;
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.program = value;
                        else
                            delete message.program;
                        continue;
                    }
                case 3: {
                        if (wireType !== 2)
                            break;
                        if (!(message.argv && message.argv.length))
                            message.argv = [];
                        message.argv.push(reader.stringVerify());
                        continue;
                    }
                case 4: {
                        if (wireType !== 2)
                            break;
                        if (!(message.env && message.env.length))
                            message.env = [];
                        message.env.push(reader.stringVerify());
                        continue;
                    }
                case 5: {
                        if (wireType !== 2)
                            break;
                        message.info = $root.pulumirpc.ProgramInfo.decode(reader, reader.size(), $undefined, _depth + 1, message.info);
                        continue;
                    }
                case 6: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.kind = value;
                        else
                            delete message.kind;
                        continue;
                    }
                case 7: {
                        if (wireType !== 2)
                            break;
                        if ((value = reader.stringVerify()).length)
                            message.name = value;
                        else
                            delete message.name;
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RunPluginRequest;
    })();
    pulumirpc.RunPluginResponse = (function() {
        const RunPluginResponse = function (properties) {
            if (properties)
                for (let keys = $Object.keys(properties), i = 0; i < keys.length; ++i)
                    if (properties[keys[i]] != null && keys[i] !== "__proto__")
                        this[keys[i]] = properties[keys[i]];
        };
        RunPluginResponse.prototype.stdout = null;
        RunPluginResponse.prototype.stderr = null;
        RunPluginResponse.prototype.exitCode = null;
        // OneOf field names bound to virtual getters and setters
        let $oneOfFields;
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RunPluginResponse.prototype, "_stdout", {
            get: $util.oneOfGetter($oneOfFields = ["stdout"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RunPluginResponse.prototype, "_stderr", {
            get: $util.oneOfGetter($oneOfFields = ["stderr"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        // Virtual OneOf for proto3 optional field
        $Object.defineProperty(RunPluginResponse.prototype, "_exitCode", {
            get: $util.oneOfGetter($oneOfFields = ["exitCode"]),
            set: $util.oneOfSetter($oneOfFields)
        });
        RunPluginResponse.encode = function (message, writer, _depth) {
            if (!writer)
                writer = $Writer.create();
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $util.recursionLimit)
                throw $Error("max depth exceeded");
            if (message.stdout != null && $Object.hasOwnProperty.call(message, "stdout"))
                writer.uint32(/* id 1, wireType 2 =*/10).bytes(message.stdout);
            if (message.stderr != null && $Object.hasOwnProperty.call(message, "stderr"))
                writer.uint32(/* id 2, wireType 2 =*/18).bytes(message.stderr);
            if (message.exitCode != null && $Object.hasOwnProperty.call(message, "exitCode"))
                writer.uint32(/* id 3, wireType 0 =*/24).int32(message.exitCode);
            if (message.$unknowns != null && $Object.hasOwnProperty.call(message, "$unknowns"))
                for (let i = 0; i < message.$unknowns.length; ++i)
                    writer.raw(message.$unknowns[i]);
            return writer;
        };
        RunPluginResponse.decode = function (reader, length, _end, _depth, _target) {
            if (!(reader instanceof $Reader))
                reader = $Reader.create(reader);
            if (_depth === $undefined)
                _depth = 0;
            if (_depth > $Reader.recursionLimit)
                throw $Error("max depth exceeded");
            let end, message;
            if (length === $undefined)
                end = reader.len;
            else {
                end = reader.pos + length;
                if (end > reader.len)
                    throw $RangeError("index out of range");
                length = reader.len;
                reader.len = end;
            }
            message = _target || new $root.pulumirpc.RunPluginResponse();
            while (reader.pos < end) {
                let start = reader.pos;
                let tag = reader.tag();
                if (tag === _end) {
                    _end = $undefined;
                    break;
                }
                let wireType = tag & 7;
                switch (tag >>>= 3) {
                case 1: {
                        if (wireType !== 2)
                            break;
                        message.stdout = reader.bytes();
                        message._stdout = "stdout";
                        continue;
                    }
                case 2: {
                        if (wireType !== 2)
                            break;
                        message.stderr = reader.bytes();
                        message._stderr = "stderr";
                        continue;
                    }
                case 3: {
                        if (wireType !== 0)
                            break;
                        message.exitCode = reader.int32();
                        message._exitCode = "exitCode";
                        continue;
                    }
                }
                reader.skipType(wireType, _depth, tag);
                if (!reader.discardUnknown) {
                    $util.makeProp(message, "$unknowns", false);
                    (message.$unknowns || (message.$unknowns = [])).push(reader.raw(start, reader.pos));
                }
            }
            if (length !== $undefined) {
                if (reader.pos !== end)
                    throw $RangeError("index out of range");
                reader.len = length;
            }
            if (_end !== $undefined)
                throw $Error("missing end group");
            return message;
        };
        return RunPluginResponse;
    })();
    return pulumirpc;
})();
export {
  $root as default
};
