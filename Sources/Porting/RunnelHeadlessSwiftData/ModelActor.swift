import Dispatch
import RunnelPortRuntime

/// An actor with a context of its own.
public protocol ModelActor: Actor {
    /// Its container.
    nonisolated var modelContainer: ModelContainer { get }
    /// The executor, which holds the actor's context.
    nonisolated var modelExecutor: any ModelExecutor { get }
}

extension ModelActor {
    /// Its context.
    public var modelContext: ModelContext { modelExecutor.modelContext }

    /// The model with this identifier, in the actor's context.
    public subscript<T: PersistentModel>(id: PersistentIdentifier, as as: T.Type) -> T? {
        guard let model = locked({ modelContext.graph.model(for: id) }) else {
            RunnelGap.qualify("a ModelActor gave nil for a model that is not in the store, which iOS may not")
            return nil
        }
        return model as? T
    }
}

/// An executor that has a context.
public protocol ModelExecutor: Executor {
    /// The context.
    var modelContext: ModelContext { get }
}

/// A model executor that runs one job at a time.
public protocol SerialModelExecutor: ModelExecutor, SerialExecutor {}

/// The executor that `@ModelActor` makes.
public final class DefaultSerialModelExecutor: SerialModelExecutor, @unchecked Sendable {
    /// Its context.
    public let modelContext: ModelContext
    private let queue: DispatchQueue = DispatchQueue(label: "DefaultSerialModelExecutor")

    /// Makes an executor for a context.
    public init(modelContext: ModelContext) { self.modelContext = modelContext }

    /// Runs the job after those before it.
    public func enqueue(_ job: consuming ExecutorJob) {
        let job = UnownedJob(job)
        queue.async { job.runSynchronously(on: self.asUnownedSerialExecutor()) }
    }
}
