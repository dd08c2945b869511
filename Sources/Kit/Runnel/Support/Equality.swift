extension Error {
    /// `==` for errors that have it. Others match if they have the same type and description.
    package func matches(_ other: any Error) -> Bool {
        // The type is cast, not the value, which could become Equatable by bridging to NSError.
        if let equatable = Self.self as? any Equatable.Type { return equatable.areEqual(self, other) }
        return other is Self && String(reflecting: self) == String(reflecting: other)
    }
}

extension Equatable {
    fileprivate static func areEqual(_ lhs: Any, _ rhs: Any) -> Bool {
        lhs as? Self == rhs as? Self
    }
}
