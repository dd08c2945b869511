import Testing

/// Expects an expression to have a type. It takes `Any`, so that the expected type cannot steer the choice of overload.
///
/// `rebuild` makes the type from its own properties, which has the compiler check their names and its initialiser.
func check<Expected>(
    _ value: Any,
    is expected: Expected.Type,
    location: SourceLocation = #_sourceLocation,
    rebuild: (Expected) -> Expected = { $0 }
) {
    guard let value = value as? Expected else {
        Issue.record("Expected \(expected), not \(type(of: value))", sourceLocation: location)
        return
    }
    _ = rebuild(value)
}
