import Foundation

// Swift has optional requirements only with Objective-C. The stand-ins give each a default instead, which calls this.
extension NSObjectProtocol {
    /// Calls the app's method of this name, or returns nil if the object has none.
    ///
    /// Swift calls a protocol's default even though the app has the method, if the method is in a subclass of the class
    /// that conforms, or its types are optional where the requirement's are not. Objective-C would call the app's
    /// method, so each default does.
    @MainActor
    package func optionalMethod<Result>(_ arguments: Any?..., name: String = #function) -> Result? {
        let result = RunnelMembers.member(name, of: self)?.call(on: self, arguments)
        RunnelMembers.absentMethod = result == nil ? name : nil
        return result.flatMap { $0 as? Result }
    }

    /// The same, for a method with no result.
    @MainActor
    package func optionalMethod(_ arguments: Any?..., name: String = #function) {
        let result = RunnelMembers.member(name, of: self)?.call(on: self, arguments)
        RunnelMembers.absentMethod = result == nil ? name : nil
    }
}

extension RunnelMembers {
    /// The name of the optional method that was last called, if its object lacks it.
    @MainActor fileprivate static var absentMethod: String?

    /// What `object.method?(…)` gives: the result of `call`, or nil if the object lacks the method.
    @MainActor
    public static func ifImplemented<Result>(_ name: String, _ call: @autoclosure () -> Result?) -> Result? {
        absentMethod = nil
        defer { absentMethod = nil }
        let result = call()
        return absentMethod == name ? nil : result
    }
}
