@MainActor
extension ObservableObject {
    /// Emits on the main actor once the object has changed, when its properties hold their new values.
    ///
    /// It emits on the main actor's next turn, once for all the changes made before then.
    public var objectDidChange: AnyPublisher<Void, Never> {
        let willChange = objectWillChange.eraseToSignal()
        return QueuedPublisher<Void, Never>.onMainActor(keepingNewest: 1) { subscription in
            var isScheduled = false
            subscription.cancelWhenClosed(
                willChange.sinkOnMainActor {
                    guard !isScheduled else { return }
                    isScheduled = true
                    MainActor.runLater {
                        isScheduled = false
                        subscription.send(())
                    }
                }
            )
        }
        .eraseToAnyPublisher()
    }

    /// Publishes a property's current value, then its new value after the object changes, on the main actor.
    ///
    /// Any property will do, computed or nested. Changes arrive as ``objectDidChange`` does, and the object is held
    /// weakly.
    public func publisher<Value: Equatable>(observing keyPath: KeyPath<Self, Value>) -> AnyPublisher<Value, Never> {
        objectDidChange.sampling { [weak self] in self.map { $0[keyPath: keyPath] } }.droppingRepeats()
    }
}

@MainActor
extension ObservableObject where ObjectWillChangePublisher == ObservableObjectPublisher {
    /// Announces the changes of `children` as this object's own, so that a view need observe only this object.
    ///
    ///     forwardChanges(of: form, submit).store(in: bag)
    public func forwardChanges(of children: any ObservableObject...) -> AnyCancellable {
        let willChange = objectWillChange
        let subscriptions = children.map { $0.willChangeSignal.sinkOnMainActor { willChange.send() } }
        return AnyCancellable(CancellableBag(subscriptions))
    }
}

extension ObservableObject {
    var willChangeSignal: AnyPublisher<Void, Never> { objectWillChange.eraseToSignal() }
}
