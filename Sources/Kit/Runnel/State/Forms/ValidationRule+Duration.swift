// Disfavoured, because a literal such as `.milliseconds(400)` fits the scheduler's own stride too.
extension ValidationRule {
    /// Asks `check` about a value once the user has paused for a `Duration`.
    @_disfavoredOverload
    public static func check(
        debounce: Duration,
        scheduler: some Scheduler,
        _ check: @escaping @MainActor (Value) async throws -> String?
    ) -> Self {
        self.check(debounce: .converted(from: debounce), scheduler: scheduler, check)
    }

    /// Asks a publisher about a value once the user has paused for a `Duration`.
    @_disfavoredOverload
    public static func check<Check: Publisher>(
        debounce: Duration,
        scheduler: some Scheduler,
        _ check: @escaping @MainActor (Value) -> Check
    ) -> Self where Check.Output == String? {
        self.check(debounce: .converted(from: debounce), scheduler: scheduler, check)
    }
}
