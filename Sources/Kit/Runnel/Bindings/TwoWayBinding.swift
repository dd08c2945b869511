extension ControlProperty {
    /// Keeps the control and a property of `model` equal, starting from the model's value.
    ///
    /// An edit reaches the model at once and is not echoed, so the caret stays put; if the model changes or refuses the
    /// value, the control follows. The model's own changes reach the control on the main actor's next turn, because an
    /// `ObservableObject` announces a change before making it. Both ends are held weakly.
    ///
    /// The path may lead through other models, as `publisher(observing:)` describes. If an edit changes the property
    /// and nothing announces that, the binding could never follow the model, and a debug build stops to say so.
    public func bind<Model: ObservableObject>(
        to model: Model,
        _ keyPath: ReferenceWritableKeyPath<Model, Value>
    ) -> AnyCancellable {
        let values = PropertyWatcher.values(of: model, keyPath, announcedBy: model.objectWillChange)
        return bind(to: model, keyPath, watchedBy: values)
    }

    /// Keeps the control and a published property equal, and shows the model's own changes at once.
    ///
    ///     entry.text.bind(to: model, \.draft, changes: model.$draft)
    ///
    /// Without `changes`, an edit that comes before the main actor's next turn is made to the old value, and wins. Use
    /// this form where the model writes while the user types, as when sending a message clears its field.
    public func bind<Model: AnyObject>(
        to model: Model,
        _ keyPath: ReferenceWritableKeyPath<Model, Value>,
        changes: some Publisher<Value, Never>
    ) -> AnyCancellable {
        let values = PropertyWatcher.values(of: model, keyPath, announcedBy: changes)
        let binding = TwoWayBinding(control: self, source: ControlProperty(model, keyPath, changes: values))
        binding.start()
        binding.anticipate(changes)
        return AnyCancellable(binding.subscriptions)
    }

    /// Keeps two properties equal, without echo, starting from the value of `source`.
    public func bind(to source: ControlProperty) -> AnyCancellable {
        let binding = TwoWayBinding(control: self, source: source)
        binding.start()
        return AnyCancellable(binding.subscriptions)
    }

    func bind<Model: AnyObject>(
        to model: Model, _ keyPath: ReferenceWritableKeyPath<Model, Value>, watchedBy values: AnyPublisher<Value, Never>
    ) -> AnyCancellable {
        let binding = TwoWayBinding(control: self, source: ControlProperty(model, keyPath, changes: values))
        binding.onUnannouncedEdit = {
            assertionFailure(
                """
                A control is bound to \(keyPath), but \(Model.self) does not announce that property's changes, so the \
                control would go stale. Bind to the object that has the property, forward that object's changes with \
                forwardChanges, or pass the property's publisher as changes:.
                """)
        }
        binding.start()
        return AnyCancellable(binding.subscriptions)
    }
}

/// Kept alive by its subscriptions, so it goes when they are cancelled.
@MainActor
private final class TwoWayBinding<Value: Equatable> {
    let subscriptions: CancellableBag = CancellableBag()
    /// Runs if the source does not signal the first edit that changes it.
    var onUnannouncedEdit: (() -> Void)?

    private let control: ControlProperty<Value>
    private let source: ControlProperty<Value>
    /// The last value that was copied, in either direction. A side that still has this value is not copied again.
    private var agreed: Value?
    private var isCopying: Bool = false
    private var hasEnded: Bool = false
    private var sourceSignalCount: Int = 0

    init(control: ControlProperty<Value>, source: ControlProperty<Value>) {
        self.control = control
        self.source = source
    }

    func start() {
        AnyCancellable.onMainActor { self.hasEnded = true }.store(in: subscriptions)
        updateControl()
        listen(to: source) {
            self.sourceSignalCount += 1
            self.updateControl()
        }
        listen(to: control) { self.updateSource() }
    }

    /// Shows each value that the source is about to take. If it takes another, its own signal puts that right.
    func anticipate(_ values: some Publisher<Value, Never>) {
        guard !hasEnded else { return }
        values.sinkOnMainActor { self.copy($0, to: self.control) }.store(in: subscriptions)
    }

    private func listen(to property: ControlProperty<Value>, onChange: @escaping @MainActor () -> Void) {
        guard !hasEnded else { return }
        property.changes.sinkOnMainActor(
            storingFirst: { $0.store(in: subscriptions) },
            receiveCompletion: { _ in self.subscriptions.cancel() },
            receiveValue: onChange
        )
    }

    private func updateControl() {
        copy(source.read(), to: control)
    }

    private func updateSource() {
        let old = source.read()
        guard copy(control.read(), to: source) else { return }
        let new = source.read()
        // The source changed or refused the edit. Toolkits dislike a write from inside their own change signal.
        if !new.isSame(as: agreed) { MainActor.runLater { self.updateControl() } }
        if !new.isSame(as: old), let report = onUnannouncedEdit.take() {
            expectSignal(after: sourceSignalCount, withinTurns: 3, else: report)
        }
    }

    /// The signal takes a turn, and a model that forwards its child's changes may take another.
    private func expectSignal(after count: Int, withinTurns turns: Int, else report: @escaping () -> Void) {
        guard count == sourceSignalCount, !hasEnded else { return }
        guard turns > 0 else { return report() }
        MainActor.runLater { self.expectSignal(after: count, withinTurns: turns - 1, else: report) }
    }

    /// `value` is `nil` if the side that it was read from has gone.
    @discardableResult
    private func copy(_ value: Value?, to destination: ControlProperty<Value>) -> Bool {
        guard !isCopying, !hasEnded else { return false }
        guard let value, destination.read() != nil else {
            subscriptions.cancel()
            return false
        }
        guard !agreed.isSame(as: value) else { return false }
        agreed = value
        isCopying = true
        destination.write(value)
        isCopying = false
        return true
    }
}
