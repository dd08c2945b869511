import Foundation

// On Apple platforms `%@` takes any object, and any value that is bridged to one. It writes the object's description.

// swift-format-ignore: AvoidRetroactiveConformances
extension NSObject: @retroactive CVarArg, @retroactive _CVarArgObject {
    /// The object that is passed in this one's place.
    public var _cVarArgObject: any CVarArg { NSString(string: description) }
    /// The object's address.
    public var _cVarArgEncoding: [Int] { _encodeBitsAsWords(self) }
}

/// A value that is passed to `%@` as the object that it is bridged to.
public protocol RunnelFormatArgument: _CVarArgObject {}

extension RunnelFormatArgument {
    /// The object that is passed in the value's place.
    public var _cVarArgObject: any CVarArg { NSString(string: String(describing: self as AnyObject)) }
    /// Never called, because the format is given `_cVarArgObject`.
    public var _cVarArgEncoding: [Int] { preconditionFailure("A bridged value is passed as its object.") }
}

// swift-format-ignore: AvoidRetroactiveConformances
extension Array: RunnelFormatArgument, @retroactive CVarArg, @retroactive _CVarArgObject {}

// swift-format-ignore: AvoidRetroactiveConformances
extension Dictionary: RunnelFormatArgument, @retroactive CVarArg, @retroactive _CVarArgObject {}

// swift-format-ignore: AvoidRetroactiveConformances
extension Set: RunnelFormatArgument, @retroactive CVarArg, @retroactive _CVarArgObject {}

// swift-format-ignore: AvoidRetroactiveConformances
extension Date: RunnelFormatArgument, @retroactive CVarArg, @retroactive _CVarArgObject {}

// swift-format-ignore: AvoidRetroactiveConformances
extension URL: RunnelFormatArgument, @retroactive CVarArg, @retroactive _CVarArgObject {}

// swift-format-ignore: AvoidRetroactiveConformances
extension UUID: RunnelFormatArgument, @retroactive CVarArg, @retroactive _CVarArgObject {}

// swift-format-ignore: AvoidRetroactiveConformances
extension Decimal: RunnelFormatArgument, @retroactive CVarArg, @retroactive _CVarArgObject {}
