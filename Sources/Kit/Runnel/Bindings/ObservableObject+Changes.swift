@MainActor
extension ObservableObject {
    /// Emits on the main actor once the object has changed, when its properties hold their new values.
    ///
    /// It emits on the main actor's next turn, once for all the changes made before then. After a change on another
    /// thread, which may not have been stored by then, it emits seven more times over five seconds.
    public var objectDidChange: AnyPublisher<Void, Never> {
        let willChange = objectWillChange.wasOnMainActor()
        return QueuedPublisher<Void, Never>.onMainActor(keepingNewest: 1) { subscription in
            let watcher = ChangeWatcher { subscription.send(()) }
            subscription.cancelWhenClosed(willChange.rechecking { watcher.callSoon() })
        }
        .eraseToAnyPublisher()
    }

    /// Publishes a property's current value, then its new value after the object changes, on the main actor.
    ///
    /// Any property will do, computed or nested. It may depend on any `@Observable` model, and on an `ObservableObject`
    /// that this one owns through stored properties, even optional or published ones, but not through a collection, a
    /// structure or a protocol. Changes arrive as ``objectDidChange`` does, and the object is held weakly.
    public func publisher<Value: Equatable>(observing keyPath: KeyPath<Self, Value>) -> AnyPublisher<Value, Never> {
        PropertyWatcher.values(of: self, keyPath).droppingRepeats()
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

    /// Announces the changes of a child that can be replaced as this object's own.
    ///
    ///     forwardChanges(ofLatest: $editor).store(in: bag)
    ///
    /// The replacement itself is announced by the published property, not by this.
    public func forwardChanges(ofLatest child: some Publisher<some ObservableObject, Never>) -> AnyCancellable {
        forwardChanges(ofLatest: child) { [$0] }
    }

    /// Announces the changes of a child that comes and goes as this object's own.
    public func forwardChanges<Child: ObservableObject>(
        ofLatest child: some Publisher<Child?, Never>
    ) -> AnyCancellable {
        forwardChanges(ofLatest: child) { $0.map { [$0] } ?? [] }
    }

    /// Announces the changes of each child in the latest array, or other sequence, as this object's own.
    public func forwardChanges<Children: Sequence>(
        ofLatest children: some Publisher<Children, Never>
    ) -> AnyCancellable where Children.Element: ObservableObject {
        forwardChanges(ofLatest: children) { Array($0) }
    }

    private func forwardChanges<Value>(
        ofLatest values: some Publisher<Value, Never>, children: @escaping @MainActor (Value) -> [any ObservableObject]
    ) -> AnyCancellable {
        let (willChange, forwarding) = (objectWillChange, CancellableBag())
        let replacements = values.sinkOnMainActor { value in
            forwarding.cancel()
            for child in children(value) { child.onWillChange { willChange.send() }.store(in: forwarding) }
        }
        return .all(replacements, forwarding)
    }
}
