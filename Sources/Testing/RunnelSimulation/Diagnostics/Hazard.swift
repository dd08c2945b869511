#if os(Linux)
import Runnel

/// What a simulation can warn of, and the words for each.
enum Hazard: Hashable {
    case repair(Repair)
    case changeOffMainActor
    case droppedToken

    var cause: String { words.cause }
    var cure: String { words.cure }

    private var words: (cause: String, cure: String) {
        switch self {
        case .repair(let repair):
            let (event, onApple, cure) = repair.words
            return ("\(event). On Apple's Combine, \(onApple).", cure)
        case .changeOffMainActor:
            return (
                "An object that the main actor observes was changed off the main actor, so a view would be too.",
                "Make its class `@MainActor`, or put `receive(on: DispatchQueue.main)` before the write."
            )
        case .droppedToken:
            return (
                "This subscription's token was freed before anything was delivered, which cancelled it.",
                "Keep the `AnyCancellable` in a property, or `store(in:)` a set that lasts."
            )
        }
    }
}

extension Repair {
    private static let addBuffer: String = "Put a `buffer` after it, with `prefetch: .byRequest`."

    fileprivate var words: (event: String, onApple: String, cure: String) {
        switch self {
        case .crossedSends:
            (
                "Two threads each sent into a pipeline that the other was delivering from", "they can deadlock",
                "Put `receive(on:)` between the two, or send from one queue."
            )
        case .immediateTimeout:
            ("`timeout` was given `ImmediateScheduler`", "it deadlocks", "Give it a queue or a `TestScheduler`.")
        case .nestedRequest:
            (
                "A request passed through `subscribe(on:)` from inside another", "it deadlocks",
                "Give it a scheduler that does not run its work inline."
            )
        case .callFromBufferError:
            (
                "The `.customError` closure of `buffer` called back into its pipeline", "it deadlocks",
                "Only make the error there, and react to it in the subscriber."
            )
        case .cancelBeforeSubscription:
            (
                "A subscriber was cancelled before its subscription arrived, as it can be after `subscribe(on:)`",
                "the cancel is lost, and it keeps delivering",
                "Check in the sink that the value is still wanted, or subscribe without `subscribe(on:)`."
            )
        case .cancelAfterCompletion:
            (
                "`delay` or `receive(on:)` was cancelled with a value queued, after its upstream had completed",
                "the cancel is ignored, so later operators still run, and stay alive until then",
                "Move their work before it, or into the sink."
            )
        case .cancelBeforeRecovery:
            (
                "`catch` was cancelled before its replacement had subscribed", "the replacement runs on",
                "Do not cancel from the handler, and return a publisher that subscribes at once."
            )
        case .failedChild:
            (
                "A child of `flatMap` failed while its upstream was running",
                "the upstream is not cancelled, and goes on working",
                "Use `catch` inside the `flatMap`, or fail with `tryMap` after it."
            )
        case .sharedTimer:
            (
                "A timer's `autoconnect()` lost its last subscriber while the timer had others",
                "they are detached too",
                "Share the result of one `autoconnect()`."
            )
        case .concurrentDelivery:
            (
                "`receive(on:)` or `delay` had two events due at once on a concurrent queue",
                "values can be reordered, or lost behind the completion", "Give it a serial queue."
            )
        case .excessValue:
            (
                "`receive(on:)`, `delay` or `timeout` was sent a value that nobody had asked for",
                "it is passed on, and `values` traps", Self.addBuffer
            )
        case .limitedReplaceEmpty:
            (
                "`replaceEmpty(with:)` was asked for a limited number of values, as `values` asks",
                "it sends more, and `values` traps", Self.addBuffer
            )
        case .limitedCollect:
            (
                "`collect` by time was asked for a limited number of batches, as `values` asks",
                "it can send more, and `values` traps", Self.addBuffer
            )
        case .limitedDrop:
            (
                "`drop(untilOutputFrom:)` dropped a value while demand was limited, as it is under `values`",
                "that uses up the demand, and the stream stalls", Self.addBuffer
            )
        case .owedTuple:
            ("`combineLatest` made a tuple when there was no demand for it", "the tuple is lost", Self.addBuffer)
        case .unusedValues:
            (
                "`combineLatest` was sent values that made no tuple while demand was limited",
                "they use up the demand, and the stream can stall", Self.addBuffer
            )
        }
    }
}
#endif
