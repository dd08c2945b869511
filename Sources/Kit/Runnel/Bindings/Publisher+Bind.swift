@MainActor
extension Publisher {
    /// Sends this publisher's events to `binder`, on the main actor and in order.
    ///
    /// An event sent on the main actor arrives before `send` returns, so a view shows the current value as soon as it
    /// is bound.
    public func bind(to binder: Binder<Output, Failure>) -> AnyCancellable {
        binder.attach(to: eraseToAnyPublisher())
    }

    /// Sends this publisher's events to a binder of optional values, on the main actor and in order.
    public func bind(to binder: Binder<Output?, Failure>) -> AnyCancellable {
        binder.attach(to: map(Optional.some).eraseToAnyPublisher())
    }
}

@MainActor
extension Publisher where Failure == Never {
    /// Assigns each value to a property, on the main actor.
    ///
    /// This is `assign(to:on:)` with a weak reference, so `target` may keep the token and still be freed.
    public func bind<Target: AnyObject>(
        to target: Target,
        _ keyPath: ReferenceWritableKeyPath<Target, Output>
    ) -> AnyCancellable {
        bind(to: Binder(target, keyPath))
    }

    /// Assigns each value to an optional property, on the main actor, holding `target` weakly.
    public func bind<Target: AnyObject>(
        to target: Target,
        _ keyPath: ReferenceWritableKeyPath<Target, Output?>
    ) -> AnyCancellable {
        bind(to: Binder(target, keyPath))
    }

    /// Calls `action` with `target` and each value, on the main actor, holding `target` weakly.
    ///
    ///     model.$weather.bind(to: self) { view, weather in view.show(weather) }
    public func bind<Target: AnyObject>(
        to target: Target,
        action: @escaping @MainActor (Target, Output) -> Void
    ) -> AnyCancellable {
        bind(to: Binder<Output, Never>(target, onValue: action))
    }

    /// Shows each value in a control, one way: the user's edits do not come back.
    public func bind(to property: ControlProperty<Output>) -> AnyCancellable where Output: Equatable {
        bind(to: property.binder)
    }
}
