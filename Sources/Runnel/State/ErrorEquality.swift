extension Error {
    /// `==` for errors that have it. Others match if they have the same type and description.
    func matches(_ other: any Error) -> Bool {
        if let equatable = self as? any Equatable { return equatable.isEqual(toValue: other) }
        return type(of: other) == Self.self && String(reflecting: self) == String(reflecting: other)
    }
}

extension Equatable {
    fileprivate func isEqual(toValue other: Any) -> Bool {
        self == other as? Self
    }
}
