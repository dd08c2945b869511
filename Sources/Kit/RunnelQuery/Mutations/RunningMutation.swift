import Foundation
import Runnel

/// The mutation whose work the current task is doing.
struct RunningMutation: Sendable {
    static let current: TaskLocal<RunningMutation?> = TaskLocal(wrappedValue: nil)

    /// Only a mutator's call has one.
    let idempotencyKey: UUID?
    /// A task that the work starts may outlive it.
    private(set) weak var job: MutationJob?
}

extension MutationJob {
    /// Runs `work` with ``RunningMutation/current`` set. Subscribers hear of the reply in the same task, so the value
    /// is cleared before then.
    func task<Output>(_ work: @escaping @MainActor () async throws -> Output) -> Request<Output> {
        let running = RunningMutation(idempotencyKey: record == nil ? nil : key, job: self)
        return .task {
            var result: Result<Output, any Error> = .failure(MissingValueError())
            await RunningMutation.current.withValue(running) {
                do { result = .success(try await work()) } catch { result = .failure(error) }
            }
            return try result.get()
        }
    }
}
