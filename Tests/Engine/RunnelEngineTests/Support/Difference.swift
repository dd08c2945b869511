import Testing

extension Trait where Self == ConditionTrait {
    /// Marks a test that Apple's Combine would fail, because Runnel differs from it on purpose.
    static var deliberateDifference: Self {
        #if canImport(Darwin)
        .disabled("Runnel differs from Apple's Combine here; see docs/compatibility.md")
        #else
        .enabled(if: true)
        #endif
    }
}
