import Foundation

/// How a store classifies a Swift type: as a column, a relationship or an encoded value.
struct ValueType {
    /// The types that are one column of a table.
    private static let scalars: [Any.Type] = [
        Bool.self, String.self, Date.self, Data.self, UUID.self, URL.self, Decimal.self, PersistentIdentifier.self,
    ]

    /// The type without its optionals.
    let base: Any.Type
    let isOptional: Bool
    let isScalar: Bool
    /// Whether it is an array of models.
    let isToMany: Bool
    /// The class of model, if the type is a model or an array of models.
    let model: (any PersistentModel.Type)?

    init(_ type: Any.Type) {
        var base = type
        while let optional = base as? any AnyOptional.Type { base = optional.wrappedType }
        self.base = base
        isOptional = base != type
        isScalar =
            base is any BinaryInteger.Type || base is any BinaryFloatingPoint.Type
            || Self.scalars.contains { $0 == base }
        isToMany = base is any ModelArray.Type
        model = (base as? any ModelArray.Type)?.model ?? base as? any PersistentModel.Type
    }
}

/// The value without its optionals.
func unwrapped(_ value: Any) -> Any? {
    guard type(of: value) is any AnyOptional.Type, let optional = value as? any AnyOptional else { return value }
    return optional.wrapped.flatMap(unwrapped)
}

private protocol AnyOptional {
    static var wrappedType: Any.Type { get }
    var wrapped: Any? { get }
}

extension Optional: AnyOptional {
    fileprivate static var wrappedType: Any.Type { Wrapped.self }
    fileprivate var wrapped: Any? { map { $0 } }
}
