@MainActor
extension ObservableObject {
    /// Emits on the main actor once the object has changed, when its properties hold their new values.
    ///
    /// It emits on the main actor's next turn, once for all the changes made before then. After a change on another
    /// thread, which may not have been stored by then, it emits seven more times over five seconds.
    public var objectDidChange: AnyPublisher<Void, Never> { didChange(includingChildren: false) }

    /// Publishes a property's current value, then its new value after the object changes, on the main actor.
    ///
    /// Any property will do, computed or nested. It may depend on another `ObservableObject` that this one owns through
    /// stored properties, even optional or published ones, but not through a collection, a structure or a protocol.
    /// Changes arrive as ``objectDidChange`` does, and the object is held weakly.
    public func publisher<Value: Equatable>(observing keyPath: KeyPath<Self, Value>) -> AnyPublisher<Value, Never> {
        didChange(includingChildren: true).sampling { [weak self] in self.map { $0[keyPath: keyPath] } }
            .droppingRepeats()
    }

    func didChange(includingChildren: Bool) -> AnyPublisher<Void, Never> {
        let willChange = objectWillChange.wasOnMainActor()
        let children: @MainActor () -> ChildModels.Models = { [weak self] in
            guard includingChildren, let self else { return [:] }
            return ChildModels.descendants(of: self)
        }
        return QueuedPublisher<Void, Never>.onMainActor(keepingNewest: 1) { subscription in
            let watcher = ChangeWatcher(children: children) { subscription.send(()) }
            subscription.cancelWhenClosed(willChange.rechecking { watcher.callSoon() })
        }
        .eraseToAnyPublisher()
    }

    /// Calls `action` on the main actor for each announcement, and again later for one from another thread.
    func onWillChange(_ action: @escaping @MainActor () -> Void) -> AnyCancellable {
        objectWillChange.wasOnMainActor().rechecking(action)
    }
}

extension AnyPublisher<Bool, Never> {
    @MainActor
    fileprivate func rechecking(_ action: @escaping @MainActor () -> Void) -> AnyCancellable {
        let rechecks = Rechecks()
        return sinkOnMainActor { wasOnMainActor in
            if !wasOnMainActor { rechecks.restart(action) }
            action()
        }
    }
}

@MainActor
extension ObservableObject where ObjectWillChangePublisher == ObservableObjectPublisher {
    /// Announces the changes of `children` as this object's own, so that a view need observe only this object.
    ///
    ///     forwardChanges(of: form, submit).store(in: bag)
    public func forwardChanges(of children: any ObservableObject...) -> AnyCancellable {
        let willChange = objectWillChange
        let subscriptions = children.map { $0.onWillChange { willChange.send() } }
        return AnyCancellable(CancellableBag(subscriptions))
    }
}
