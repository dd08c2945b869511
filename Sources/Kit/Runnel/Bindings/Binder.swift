/// Makes any object a destination for a publisher's values, failure and finish.
///
/// A binder holds its target weakly and calls it on the main actor, in order, whichever thread the publisher uses. Once
/// the target has gone, the next value ends the binding.
///
///     extension Gauge {
///         var level: Binder<Double, Never> {
///             Binder(self) { gauge, level in gauge.draw(level) }
///         }
///     }
///
///     model.$progress.bind(to: gauge.level).store(in: bag)
@MainActor
public struct Binder<Input, Failure: Error> {
    /// Returns `false` if the target has gone.
    private let receiveValue: @MainActor (Input) -> Bool
    private let receiveCompletion: @MainActor (Subscribers.Completion<Failure>) -> Void
    private var endings: [AnyPublisher<Void, Never>] = []

    /// Makes a binder for publishers that can fail.
    ///
    /// Each closure is handed the target, and should not capture it.
    public init<Target: AnyObject>(
        _ target: Target,
        onValue: @escaping @MainActor (Target, Input) -> Void,
        onFailure: @escaping @MainActor (Target, Failure) -> Void,
        onFinish: @escaping @MainActor (Target) -> Void = { _ in }
    ) {
        receiveValue = { [weak target] value in
            guard let target else { return false }
            onValue(target, value)
            return true
        }
        receiveCompletion = { [weak target] completion in
            guard let target else { return }
            switch completion {
            case .finished: onFinish(target)
            case .failure(let error): onFailure(target, error)
            }
        }
    }

    /// Makes a binder for publishers that never fail.
    ///
    /// Each closure is handed the target, and should not capture it.
    public init<Target: AnyObject>(
        _ target: Target,
        onValue: @escaping @MainActor (Target, Input) -> Void,
        onFinish: @escaping @MainActor (Target) -> Void = { _ in }
    ) where Failure == Never {
        self.init(target, onValue: onValue, onFailure: { _, _ in }, onFinish: onFinish)
    }

    /// Makes a binder that sets a property.
    public init<Target: AnyObject>(_ target: Target, _ keyPath: ReferenceWritableKeyPath<Target, Input>)
    where Failure == Never {
        self.init(target) { target, value in target[keyPath: keyPath] = value }
    }

    init(receiveValue: @escaping @MainActor (Input) -> Bool) where Failure == Never {
        self.receiveValue = receiveValue
        receiveCompletion = { _ in }
    }

    /// Returns a binder whose bindings are cancelled as soon as `ending` emits or finishes.
    ///
    /// Use it where a toolkit says that a widget has been destroyed.
    public func ending(on ending: some Publisher<Void, Never>) -> Binder {
        var binder = self
        binder.endings.append(ending.eraseToAnyPublisher())
        return binder
    }

    func attach(to source: AnyPublisher<Input, Failure>) -> AnyCancellable {
        let binding = CancellableBag()
        var hasEnded = false
        let end: @MainActor () -> Void = { [weak binding] in
            hasEnded = true
            binding?.cancel()
        }
        for ending in endings where !hasEnded {
            ending.sinkOnMainActor(
                storingFirst: { $0.store(in: binding) },
                receiveCompletion: { _ in end() },
                receiveValue: { end() }
            )
        }
        if !hasEnded {
            source.sinkOnMainActor(
                storingFirst: { $0.store(in: binding) },
                receiveCompletion: { completion in
                    end()
                    receiveCompletion(completion)
                },
                receiveValue: { if !receiveValue($0) { FreedTarget.endBinding(end) } }
            )
        }
        return AnyCancellable(binding)
    }
}

/// Tells a source why it is being cancelled, through any operators between, which Combine's `cancel()` cannot.
@MainActor
enum FreedTarget {
    /// Whether a binding is ending because its target had gone when a value came, so that nobody got the value.
    private(set) static var isEndingBinding: Bool = false

    fileprivate static func endBinding(_ end: @MainActor () -> Void) {
        let wasEnding = exchange(&isEndingBinding, with: true)
        end()
        isEndingBinding = wasEnding
    }
}
